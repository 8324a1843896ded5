/* Who may enter a room: not those who were kicked, and while it is locked, only those who have been
 * in it. All of this goes by user, never by address, so that nobody suffers for a classmate. */
#pragma once

#include "server/rooms/room.h"

bool door_has_sanction(const Room *room, const Digest *user, SanctionKind kind);
/* False, with the reason, if that member may not come in or look in. */
bool door_admits(const Room *room, const Member *member, Problem *refusal);

/* Call it when the room's `locked` has changed. */
void door_follow_lock(Room *room);
/* For a room that is opened again from what room_to_json gave. */
void door_restore(Room *room, const cJSON *fields);
void door_note_arrival(const Member *member);
void door_note_leaving(const Member *member);
