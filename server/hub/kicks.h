/* Putting people out of a room, and keeping them out of it or of its chat. */
#pragma once

#include "server/rooms/room.h"

/* The member with that name, in any letter case; or NULL. */
Member *kicks_find(const Room *room, const char *name);
/* Removes all of that member's person from the room, and excludes them and their origins. */
void kicks_kick(const Member *member);

void kicks_mute(const Member *member);
/* False if nobody of that name has such a bar. */
bool kicks_lift(Room *room, const char *name, SanctionKind kind);
/* The names of those who are kept out. */
cJSON *kicks_list(const Room *room);

void kicks_bar(Room *room, SanctionKind kind, const Exclusion *who, const char *name);
bool kicks_is_barred(const Room *room, const Member *member, SanctionKind kind);
