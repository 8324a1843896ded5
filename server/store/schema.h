/* The tables, and the steps from each version of them to the next. */
#pragma once

#include "server/store/database.h"

/* Refuses a file that is damaged, newer or not ours, and changes nothing. A missing one is fine. */
bool schema_inspect(const char *path, Problem *problem);
/* Brings an empty or older database up to date, in one transaction. */
bool schema_migrate(Database *database);

/* Opens the file, and returns what to read. An older version that is still there can't be written,
 * so that is a migrated `copy` in memory, which the caller keeps from one call to the next. */
Database *schema_open_to_read(Database *file, Database *copy, const char *path);
