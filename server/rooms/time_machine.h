/* The time machine as the room's owner has it: what it does, everyone sees. */
#pragma once

#include "server/rooms/room.h"

void machine_freeze(Room *room);
/* Freezes, and shows that tick. */
void machine_seek(Room *room, int tick);
/* Drops the history after the tick shown, and plays on. A replay drops nothing. */
void machine_resume(Room *room);
/* A new room, frozen and empty, with the source's history up to `tick`. */
Room *machine_fork(const Room *source, int tick, const RoomPlan *plan);
/* Back to tick 0 with no history, and with a new seed if `fresh`. A replay just starts over. */
void machine_restart(Room *room, bool fresh);
/* A seed that nobody has played. */
void machine_draw_seed(Hub *hub, Setup *setup);
