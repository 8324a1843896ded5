/* The tree of forks. A fork and its parent may be stored in either order. */
#pragma once

#include "server/store/database.h"
#include "server/store/stored_run.h"

/* Ties a new row to its parent and to its own forks, and keeps each run that has forks. */
void branches_link(Database *database, const StoredRun *run, int64_t number);

/* Where a stored run came from, as far as that person may know. Returns whether it is private. */
bool branches_read_origin(Database *database, const char *id, const Digest *user, Lineage *lineage);
