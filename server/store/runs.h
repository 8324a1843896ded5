/* Stored runs and the leaderboards. All of it runs on the store's threads. */
#pragma once

#include "server/history/credits.h"
#include "server/store/store.h"

enum { MAX_PASSING_RUNS = 10000 };

typedef struct {
    char id[RUN_ID_SIZE];
    Setup setup;
    int length, hz;
    Buffer inputs;
    GameOutcome outcome;
    RunLabel label;
    Credits credits;
    const char *board; /* or NULL */
    char day[DAY_SIZE];
    bool kept;
    Digest *people; /* whose own run it is */
    int people_count;
} StoredRun;

typedef struct {
    int64_t rank;      /* 0 without a board */
    bool holds_names;  /* it has just come onto a board's first page… */
    Credits displaced; /* …and pushed these off it */
} Placing;

/* For an id that is stored already, this only adds people and `kept`. */
Placing runs_insert(Database *database, const StoredRun *run);

/* Rows as the protocol has them, added to an array. */
void runs_list_board(Database *database, const Game *game, const char *board, const char *day,
                     cJSON *rows);
/* Returns how many there are in all. */
int64_t runs_list_own(Database *database, const Digest *person, int offset, cJSON *rows);

/* Plays the run through to rebuild it. False if there is no such run, or on a failure. */
bool runs_load(Database *database, const char *id, Replay *replay);
void runs_load_held_names(Database *database,
                          void (*hold)(void *context, const char *name, const Digest *person),
                          void *context);
