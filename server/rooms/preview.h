/* Looking into a room from the lobby. A previewer gets its frames and events but is no member: they
 * aren't counted, never come to own it, and don't keep it open. */
#pragma once

#include "server/rooms/room.h"

/* For a member in no room. Ends any other preview. */
void preview_begin(Member *member, Room *room, View view);
/* Does nothing for a member who isn't previewing. */
void preview_end(Member *member);
/* Ends all previews of a room that is closing. Each is told in spare time, or as they move on. */
void previews_close(Room *room);
