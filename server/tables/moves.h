/* The `turns` clock: a tick comes once every player has moved, or a while after the first did. So
 * a slow bot plays the same game as a fast one. */
#pragma once

#include "server/tables/table.h"

void moves_init(Table *table);
bool moves_has_moved(const Player *player);
/* The earliest time for the next tick's moves, if the pace is capped. */
Time moves_allowed_at(const Table *table);
/* The player's actions for the next tick, which is played if theirs was the last move. */
void moves_take(Player *player, const int actions[], int count);
