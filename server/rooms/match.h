/* A party's tally: of the match under way, and of the whole evening. A zeroed Match is ready. */
#pragma once

#include "proto/protocol.h"
#include "server/base/secret.h"

/* Past this, whoever stands last makes way for a new winner. */
enum { MAX_STANDINGS = 32 };

/* Someone who has won a round. */
typedef struct {
    Digest user;
    char name[NAME_SIZE];
    int wins;            /* in this match */
    int rounds, matches; /* won in all */
} Standing;

typedef struct {
    int rounds_before;      /* the one under way, in this match */
    bool decided;           /* that round has ended. Its first ending stands */
    char winner[NAME_SIZE]; /* of that round, or "" */
    bool has_champion;      /* who is that winner */
    Standing *standings;    /* the best first */
    int count;
} Match;

/* `user` is NULL if nobody won. Does nothing to a round that is decided. */
void match_end_round(Match *match, const Digest *user, const char *name, int first_to);
/* Does nothing unless the round is decided. After a champion, a new match begins. */
void match_next_round(Match *match);
void match_free(Match *match);

/* The `match` of a room. */
cJSON *match_describe(const Match *match, int first_to);
cJSON *match_describe_standings(const Match *match);
/* All of it, for the journal. `fields` may be NULL. */
cJSON *match_to_json(const Match *match);
void match_from_json(Match *match, const cJSON *fields);
