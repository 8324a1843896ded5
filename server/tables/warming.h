/* Among a thousand tables, none is still in the cache at its next tick, and waiting for its memory
 * piece by piece takes longer than the tick itself. So each tick asks for the next table's memory,
 * which arrives meanwhile. Nothing here changes what happens. */
#pragma once

#include "server/tables/table.h"

/* Call them in this order, with work in between: each follows pointers that the last has fetched.
 * They do nothing with NULL. */
void warming_fetch_fields(const Table *table);
void warming_fetch_game(const Table *table);
void warming_fetch_outputs(const Table *table);
