/* Where a run came from, and how its own forks find it again.
 *
 * A live run has no id yet, and may be rewound or stored many times. So a fork remembers a trunk
 * instead: a name for its source's history from tick 0 on. Every stored run lists the trunks
 * that it begins with, and is a parent of each fork that left one of them in time. */
#pragma once

#include "server/history/credits.h"

enum { MAX_TRUNKS = 8 };

typedef struct {
    char name[RUN_ID_SIZE];
    int last_tick;
} Trunk;

/* A zeroed Lineage is that of a new game. */
typedef struct {
    Trunk trunks[MAX_TRUNKS]; /* the shortest first */
    int count;
    bool growing; /* the last may be made longer, since no other run has gone on from it */

    bool forked;
    int parent_tick;
    char parent[RUN_ID_SIZE]; /* the source's id, if it was a stored run */
    char parent_trunk[RUN_ID_SIZE];
    Digest forked_by;
} Lineage;

/* The name of a trunk that reaches that tick, or "". */
const char *lineage_find(const Lineage *lineage, int tick);
/* The same, but it grows or adds a trunk if need be. */
const char *lineage_name(Lineage *lineage, int tick, Secrets *secrets);
/* The history after that tick is gone. */
void lineage_cut(Lineage *lineage, int tick);

cJSON *lineage_to_json(const Lineage *lineage);
/* `fields` may be NULL. */
Lineage lineage_from_json(const cJSON *fields);
