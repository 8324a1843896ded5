/* Unfinished runs: who may continue each, and whether it can still rank. */
#pragma once

#include "server/store/database.h"
#include "server/store/stored_run.h"

/* A player's `claim` is 0 if going on would be a second try, 1 while the game waits for them, and
 * higher while their lobby offers it: the highest is the one that they left last. */
#define WAITS "claim > 0"
#define IS_OFFERED "claim > 1"

/* A stored run, as one person finds it. */
typedef struct {
    int seat;     /* NO_SEAT if it isn't an unfinished run of theirs */
    bool waits;   /* nobody has continued it yet */
    cJSON *about; /* the caller's to delete */
} UnfinishedRun;

/* A run that waits, and can still rank for that user. */
typedef struct {
    Digest user;
    char stake[STAKE_SIZE];
    char run[RUN_ID_SIZE];
} StakeRow;

/* For an unfinished run whose row is there. */
void unfinished_runs_put(Database *database, const StoredRun *run, int64_t number);
UnfinishedRun unfinished_runs_find(Database *database, const char *id, const Digest *user);
/* Its room as JSON, which is the caller's to delete. NULL for a finished run. */
cJSON *unfinished_runs_read_about(Database *database, const char *id);
/* Those of one run, or with 0 of all. */
void unfinished_runs_read_stakes(Database *database, int64_t number,
                                 void (*take)(void *context, const StakeRow *row), void *context);
/* That user has been shown more of its seed, which run_from_json will find. */
void unfinished_runs_inform(Database *database, const StakeRow *row);
/* A room has the game again. */
void unfinished_runs_take(Database *database, const char *id);
/* A later run has gone on from it. It still opens, but is listed only if someone saved it. */
void unfinished_runs_unlist(Database *database, const char *id);
/* It still waits, but that person is no longer offered it. */
void unfinished_runs_dismiss(Database *database, const char *id, const Digest *user);
