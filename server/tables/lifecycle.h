/* A table's beginning and end, and the games in between. Its memory is the caller's. */
#pragma once

#include "server/tables/table.h"

/* It takes over `run`, and is paused at the tick that this shows. The settings must outlast it. */
void table_open(Table *table, Tables *shared, const TableListener *listener,
                const Settings *settings, const Run *run);
/* Gives a table that stands still a history that it had before. It takes over the timeline. */
void table_restore(Table *table, Timeline *timeline, const FrameInfo *shown);
/* Begins another game, whose seats must be enough for those who sit. */
void table_change_game(Table *table, const Setup *setup, bool seed_chosen, bool has_players);
/* Has its stage show another table's game, or with NULL its own. The caller publishes it. */
void table_show(Table *table, Table *other);
/* Its players and viewers must be gone, and no other table may show it. */
void table_close(Table *table);
