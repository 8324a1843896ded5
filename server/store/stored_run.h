/* A run on its way into the database. */
#pragma once

#include "server/base/origin.h"
#include "server/history/credits.h"
#include "server/history/lineage.h"
#include "server/history/replay.h"

/* Why a run that is on no board is not deleted: the bits of its `kept` column. */
enum { KEPT_SAVED = 1 << 0, KEPT_TO_CONTINUE = 1 << 1, KEPT_FOR_FORKS = 1 << 2 };

/* A stake is named by a game's id, a space and a seed. */
enum { STAKE_SIZE = 64 };

typedef struct {
    Digest user;
    int seat;
} RunPlayer;

/* Of a room's rounds, only the latest so many are listed. */
enum { MAX_LISTED_ROUNDS = 300 };

/* A run's place in a room's list of rounds. */
typedef struct {
    char room[RUN_ID_SIZE]; /* that room's key; or "" if the run is no round */
    int number;
    int won_by; /* a place among its names, or -1 */
} RunRound;

typedef struct {
    char id[RUN_ID_SIZE];
    char continues[RUN_ID_SIZE]; /* the run whose place it takes in lists, or "" */
    Setup setup;
    InputLog log;
    int hz;
    GameOutcome outcome;
    RunLabel label;
    Credits credits;
    const char *board, *why; /* either may be NULL */
    char day[DAY_SIZE];
    unsigned kept;
    bool private;
    int played_ms, par; /* 0 if unknown */
    Lineage lineage;
    RunRound round;
    Digest *users; /* whose own run it is */
    int user_count;
    Payer payer;

    /* Only for an unfinished game. */
    Buffer about; /* its room, as JSON */
    RunPlayer players[MAX_RUN_NAMES + MAX_SEATS];
    int player_count;
    char stake[STAKE_SIZE]; /* empty unless it can rank when it is continued */
    Digest left_by; /* if it is set, no room has the game any more, and it waits to be continued */
} StoredRun;
