/* What is said in a room. The last lines are kept for newcomers, in memory only. */
#pragma once

#include "server/rooms/room.h"

void chat_say(Member *from, const char *text);
/* A copy of those lines, the oldest first. */
cJSON *chat_recent(const Room *room);
