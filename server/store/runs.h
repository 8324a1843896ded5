/* Stored runs. All of it runs on the store's threads. */
#pragma once

#include "server/base/origin.h"
#include "server/store/boards.h"
#include "server/store/stored_run.h"

/* A run is passing if it is neither kept nor on a board. Only those are deleted unasked, and
 * first the ones of a payer who has more than their share of them. */
enum { MAX_PASSING_RUNS = 10000 };

/* For an id that is stored already, this only keeps it. False, with the reason, if
 * the run doesn't fit in the budget even once passing runs have made way. */
bool runs_insert(Database *database, const StoredRun *run, int64_t budget, Placing *placing,
                 Problem *refusal);
/* Deletes passing runs, the oldest first, until the payer may store that many more bytes. */
bool runs_make_space(Database *database, const Payer *payer, int64_t bytes, int64_t budget,
                     Problem *refusal);

/* For a run that is on no board. */
void runs_delete(Database *database, int64_t number);
/* Gives a timeline at tick 0 that has yet to catch up with its log. False if there is no such run,
 * or on a failure. */
bool runs_load(Database *database, const char *id, Replay *replay);
#define RUN_IS_DAMAGED "that run is damaged on the server's disk"
