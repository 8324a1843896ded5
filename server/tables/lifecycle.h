/* A table's beginning and end, and the games in between. Its memory is the caller's. */
#pragma once

#include "server/tables/table.h"

/* It takes over `run`, and is paused at the tick that this shows. The settings must outlast it. */
void table_open(Table *table, Tables *shared, const TableListener *listener,
                const Settings *settings, const Run *run);
/* Gives a paused table the history that it had before a restart. It takes over the timeline. */
void table_restore(Table *table, Timeline *timeline, const FrameInfo *shown);
/* Begins another game, whose seats must be enough for those who sit. */
void table_change_game(Table *table, const Setup *setup, bool seed_chosen, bool has_players);
/* Its players and viewers must be gone. */
void table_close(Table *table);
