/* The `turns` clock: a tick comes once every player has moved, or a while after the first did. So
 * a slow bot plays the same game as a fast one. */
#pragma once

#include "server/rooms/room.h"

void moves_init(Room *room);
bool moves_has_moved(const Member *player);
/* The player's actions for the next tick, which is played if theirs was the last move. */
void moves_take(Member *player, const int actions[], int count);
