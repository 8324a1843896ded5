/* From one round to the next: the tally moves on, the queue takes its turn, and the game may
 * change. The people and their chat stay. */
#pragma once

#include "server/rooms/room.h"

/* With a new seed, or with `fresh` unset the same round again. */
void rounds_restart(Room *room, bool fresh);
/* With any game. The setup has its seed. */
void rounds_next_game(Room *room, const Setup *setup, bool seed_chosen);
