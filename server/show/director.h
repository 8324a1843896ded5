/* Which table a big screen shows, and which are on its wall. A cup has a director for its tables,
 * and the hub has one for the rooms. It keeps pointers to tables, but never reads one. */
#pragma once

#include "server/show/appeal.h"

enum { SHOTS_REMEMBERED = 8 };

typedef struct {
    Table *table;
    Appeal appeal;
    bool fits_wall;
    int followers; /* who would each have to be moved if it were left */
} Candidate;

/* A zeroed Director is ready. */
typedef struct {
    Table *shown;    /* or NULL */
    const char *why; /* that is worth seeing; or NULL */
    Time cut_at;
    const Table *earlier[SHOTS_REMEMBERED]; /* the latest first */
    Table *wall[WALL_SLOTS]; /* each keeps its place for as long as it is there; NULL is a gap */
    Time swapped_at;
} Director;

/* The more who must be moved, the longer, so that moving them costs no more. */
Time director_shortest_shot(int followers);
/* Among equals the first is preferred. Whatever isn't a candidate leaves the screen and wall. */
void director_decide(Director *director, const Candidate candidates[], int count, Time now);
void director_cut(Director *director, Table *table, Time now);
/* For a table that closes. */
void director_forget(Director *director, const Table *table);
