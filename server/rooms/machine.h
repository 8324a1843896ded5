/* The time machine as the room's owner has it: what it does, everyone sees. */
#pragma once

#include "server/rooms/room.h"

void machine_freeze(Room *room);
void machine_resume(Room *room);
/* Back to tick 0 with no history, and with a new seed if `fresh`. */
void machine_restart(Room *room, bool fresh);
/* A seed that nobody has played. */
void machine_draw_seed(Hub *hub, Setup *setup);
