/* The host's clearing of runs: off their boards, or out of the database. */
#pragma once

#include "server/store/database.h"
#include "server/store/unfinished_runs.h"

typedef struct {
    const char *run;  /* one run's id; or else NULL, and */
    const char *name; /* every run that has this name, */
    Digest user;      /* with those that have none and are on this user's share. It may be empty */
    bool deletes;
} Removal;

/* One step's results. Zero it before the step. */
typedef struct {
    int count;
    int64_t next;    /* where the following step begins, or 0 if this was the last */
    Buffer released; /* as in a Placing */
    Buffer stakes;   /* a StakeRow for each that a deleted run had */
} RemovalStep;

/* Looks at a few runs, so that others' writes don't wait long. The first step is `from` 0. */
void removal_step(Database *database, const Removal *removal, int64_t from, RemovalStep *step);
