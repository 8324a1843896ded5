/* A room's beginning and end. Its memory is the caller's. */
#pragma once

#include "server/rooms/room.h"

/* Makes an empty room that takes over `run`. The plan must have a name. */
void lifecycle_open(Room *room, RoomContext *context, const RoomPlan *plan, const Run *run);
/* The room must be empty. The listener's `closed` is the last use of it. */
void lifecycle_close(Room *room);
