/* A room's clock: when it ticks, and that it doesn't drift. */
#pragma once

#include "server/rooms/room.h"

void ticker_init(Room *room);
/* Starts or stops the timer to suit the room's state. Call it after any change to that. */
void ticker_update(Room *room);
/* Holds the next tick back for a second, so that players can find their keys. */
void ticker_lead_in(Room *room);
/* Ticks at once, and on from now. */
void ticker_start_now(Room *room);
