/* A party's tally: of the match under way, and of the whole evening. A zeroed Match is ready. */
#pragma once

#include "server/people/people.h"

/* Past this, whoever stands last makes way for a new winner. */
enum { MAX_STANDINGS = 32 };

/* Someone who has won a round. */
typedef struct {
    Person *person;
    int wins;            /* in this match */
    int rounds, matches; /* won in all */
} Standing;

/* It holds everyone whom it mentions. */
typedef struct {
    int rounds_before;   /* the one under way, in this match */
    bool decided;        /* that round has ended. Its first ending stands */
    Person *winner;      /* of that round, or NULL */
    Person *champion;    /* or NULL */
    bool by_lowering;    /* they were crowned by a shorter match, not by a round */
    Standing *standings; /* the best first */
    int count;
} Match;

/* `winner` may be NULL. Does nothing to a round that is decided. */
void match_end_round(Match *match, Person *winner, int first_to);
/* The match has a new length. A shorter one may crown whoever leads alone; and until the next
 * round, a longer one takes that back, so that stepping through the choices does no harm. */
void match_set_length(Match *match, int first_to);
/* After a decided round comes the next, and after a champion a new match. */
void match_next_round(Match *match);
/* From 1. */
int match_round(const Match *match);
/* The rounds that they have won in this match. */
int match_wins(const Match *match, const Person *person);
void match_free(Match *match);

/* Adds a room's `match` and `standings`. */
void match_describe(const Match *match, int first_to, cJSON *room);
/* All of it, for the journal. `fields` may be NULL. */
cJSON *match_to_json(const Match *match);
void match_from_json(Match *match, People *people, const cJSON *fields);
