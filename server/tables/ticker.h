/* A room's clock: when it ticks, and that it doesn't drift. play.h says what a tick does. */
#pragma once

#include "server/rooms/room.h"

/* Starts or stops the timers to suit the room's state. room_changed calls this. */
void ticker_update(Room *room);
/* Holds the next tick back for a second, so that players can find their keys. */
void ticker_lead_in(Room *room);
/* Counts the ticks from now. */
void ticker_start_now(Room *room);
/* Sets the timer for the tick after the one that has just been played. */
void ticker_aim_at_next(Room *room);

/* A room whose ticks keep costing much gets them only in spare time, and so slows only itself. */
void ticker_note_cost(Room *room, Time cost);
