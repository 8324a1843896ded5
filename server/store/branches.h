/* The tree of forks. A fork and its parent may be stored in either order. */
#pragma once

#include "server/store/database.h"
#include "server/store/stored_run.h"

/* In SQL, for a row of `runs`: its parent, as far as that user may know. A run's id opens it, so a
 * private one's is only for those whose own run it is, and for whoever made the fork. */
#define PARENT_FOR(user)                                                                           \
    "(SELECT id FROM runs AS source WHERE source.id = runs.parent AND (NOT source.private"         \
    " OR runs.forked_by = " user " OR EXISTS"                                                      \
    " (SELECT 1 FROM run_people WHERE run = source.number AND person = " user ")))"

/* Ties a new row to its parent and to its own forks, and keeps each run that has forks. */
void branches_link(Database *database, const StoredRun *run, int64_t number);

/* A stored run's trunks, and where it came from as far as that person may know. Returns whether it
 * is private. */
bool branches_read_origin(Database *database, const char *id, const Digest *user, Lineage *lineage);
