/* Nobody who has gone holds up the rest. An absent owner's players may run the room until the owner
 * is back, and an absent player's seat goes to the queue. */
#pragma once

#include "server/rooms/room.h"

/* Sets the timer that looks for them. Call it after every change. */
void absence_watch(Room *room);
/* The member has done something in their room. */
void absence_note_activity(Member *member);
