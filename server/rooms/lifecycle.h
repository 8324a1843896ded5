/* A room's beginning and end, and what it does when its table reports. Its memory is the caller's.
 */
#pragma once

#include "server/rooms/room.h"

/* Makes an empty room that takes over `run`, and is paused. */
void room_init(Room *room, RoomContext *context, const char *name, const Settings *settings,
               const Run *run);
/* The room must be empty. The listener's `closed` is the last use of it. */
void room_close(Room *room);
/* If it has one. Everyone must have withdrawn, and be looking at the room's own table. */
void room_close_cup(Room *room);
/* Makes a new room the one that room_to_json described. */
void room_restore(Room *room, const cJSON *fields);
