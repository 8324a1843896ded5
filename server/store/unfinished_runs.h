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

/* For an unfinished run whose row is there. */
void unfinished_runs_put(Database *database, const StoredRun *run, int64_t number);
UnfinishedRun unfinished_runs_find(Database *database, const char *id, const Digest *user);
/* A room has the game again. */
void unfinished_runs_take(Database *database, const char *id);
/* It still waits, but that person is no longer offered it. */
void unfinished_runs_dismiss(Database *database, const char *id, const Digest *user);
