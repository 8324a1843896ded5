/* One seat's votes. Casting and counting cost the same however many people vote. */
#pragma once

#include "proto/frame.h"
#include "server/games/options.h"

/* One person's. It lapses by itself when its ballot ends. */
typedef struct {
    int64_t ballot; /* from 1 */
    int action;
} Vote;

/* A zeroed Ballot is ready. */
typedef struct {
    int64_t closed;
    int counts[GAME_MAX_ACTIONS];
    int64_t first_cast[GAME_MAX_ACTIONS]; /* breaks ties */
    int64_t cast;
    VoteCount last_count;
} Ballot;

/* Replaces the voter's earlier vote in this ballot. */
void ballot_cast(Ballot *ballot, Vote *vote, int action);
void ballot_withdraw(Ballot *ballot, Vote *vote);
/* The votes so far. */
VoteCount ballot_count(const Ballot *ballot, const Game *game);
/* Ends the ballot, and returns the winning action or NO_ACTION. */
int ballot_close(Ballot *ballot, const Game *game);
/* Ends the ballot with no result. */
void ballot_discard(Ballot *ballot);
