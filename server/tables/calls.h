/* Calling a player whose turn has come, who may be looking elsewhere. */
#pragma once

#include "server/tables/table.h"

/* Sends `call`, unless they are a bot, aren't reading, or have just brought it about themselves. */
void calls_send(const Tables *tables, const Player *player, const char *text);
/* In a turn-based game among several people, calls those who could not move before and now can. */
void calls_note_movers(Table *table);
