/* The tables, and the steps from each version of them to the next. */
#pragma once

#include "server/store/database.h"

/* Refuses a file that is damaged, newer or not ours, and changes nothing. A missing one is fine. */
bool schema_inspect(const char *path, Problem *problem);
/* Brings an empty or older database up to date, in one transaction. */
bool schema_migrate(Database *database);

/* As database_open_to_read, but it shows the newest tables even if the file is not migrated. */
bool schema_open_to_read(Database *database, const char *path);
