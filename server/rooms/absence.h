/* Nobody who has walked away holds up the rest for more than two minutes. An absent owner's players
 * may run the room until the owner is back, and an absent player's seat goes to the queue. */
#pragma once

#include "server/rooms/room.h"

/* For a room that has just been opened. */
void absence_init(Room *room);
/* The member has done something in their room. */
void absence_note_activity(Member *member);
