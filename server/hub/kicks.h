/* Putting people out of a room, and keeping them out. */
#pragma once

#include "server/rooms/room.h"

/* The member with that name, in any letter case; or NULL. */
Member *door_find(const Room *room, const char *name);
/* Removes all of that member's person from the room, and bars them and their origins. */
void door_kick(const Member *member);

void door_bar(Room *room, const Digest *person, const Origin *origin);
bool door_is_barred(const Room *room, const Member *member);
