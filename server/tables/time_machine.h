/* The time machine as the room's owner has it: what it does, everyone sees. */
#pragma once

#include "server/rooms/room.h"

void time_machine_freeze(Room *room);
/* Freezes, and shows that tick. */
void time_machine_seek(Room *room, int tick);
/* Drops the history after the tick shown, and plays on. A replay drops nothing. */
void time_machine_resume(Room *room);
/* Back to tick 0 with no history, and with a new seed if `fresh`. A replay just starts over. */
void time_machine_restart(Room *room, bool fresh);
/* Three seconds before the loss of a life that the last few seconds had, or else before the end. */
int time_machine_retry_tick(const Room *room);
