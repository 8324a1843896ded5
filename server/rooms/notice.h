/* What the box on the board says: that the game is ready or paused, how it ended, and who everyone
 * is waiting for. It is the same for everyone, so it travels in the frame. */
#pragma once

#include "server/rooms/room.h"

/* The caller's to delete. NULL while the game runs, or the past is shown. */
cJSON *notice_of(const Room *room);
