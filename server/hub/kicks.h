/* Putting people out of a room, and keeping them out of it or of its chat. */
#pragma once

#include "server/rooms/room.h"

/* Removes all of that member's user from the room, and keeps them out. */
void kicks_kick(const Member *member);
void kicks_mute(const Member *member);
/* Lifts all of that kind that apply to the person's user. False if there are none. */
bool kicks_lift(Room *room, SanctionKind kind, const Person *person);
/* Adds those who are kept out. */
void kicks_describe(const Room *room, cJSON *fields);

void kicks_add(Room *room, SanctionKind kind, Person *person);
/* Out of their room or their preview, and they may come back. */
void kicks_put_out(Member *member, const char *reason);
/* As door_follow_lock, and it ends the previews of those whom the lock keeps out. */
void kicks_follow_lock(Room *room);
