/* Putting people out of a room, and keeping them out. */
#pragma once

#include "server/rooms/room.h"

/* The member with that name, in any letter case; or NULL. */
Member *kicks_find(const Room *room, const char *name);
/* Removes all of that member's person from the room, and excludes them and their origins. */
void kicks_kick(const Member *member);

void kicks_exclude(Room *room, const Digest *person, const Origin *origin);
bool kicks_is_excluded(const Room *room, const Member *member);
