/* What the box on the board says: that the game is ready or paused, how it ended, and who everyone
 * is waiting for. It is the same for everyone, so it travels in the frame. */
#pragma once

#include "server/rooms/room.h"

/* The caller's to delete. NULL while the game runs, or the past is shown. */
cJSON *notice_of(const Room *room);

/* Adds a line to a notice, unless it is empty. */
void notice_say(cJSON *notice, const char *format, ...) PRINTF_LIKE(2, 3);
/* The last line, which a client replaces with its key if its own user is the one. */
void notice_say_who_acts(cJSON *notice, const Room *room, const Member *who, const char *what);
void notice_add_winner(cJSON *notice, const Person *person);
