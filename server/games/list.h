/* The games that this server offers. */
#pragma once

#include "server/games/game.h"

int games_count(void);
const Game *games_at(int index);
/* In any letter case. NULL if there is none. */
const Game *games_find(const char *id);
