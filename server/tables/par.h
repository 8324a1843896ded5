/* Works out a run's par in spare time, by having the autopilot play it from the start. */
#pragma once

#include "server/rooms/room.h"

/* The ticker starts the work, once the room `wants_par`. */
void par_init(Room *room);
void par_close(Room *room);
