/* What follows from any change to a room. */
#pragma once

#include "server/rooms/room.h"

/* Call it once the room is as it should be, with context.h's CHANGED bits. It starts or stops the
 * clock, shows and tells everyone what is new, and reports to the listener. */
void room_changed(Room *room, unsigned what);
void room_announce(Room *room);
