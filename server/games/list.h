/* The games that this server offers. A game has every version of its rules from 1 to its newest. */
#pragma once

#include "server/games/game.h"

/* These three know each game by its newest rules. */
int games_count(void);
const Game *games_at(int index);
/* In any letter case. NULL if there is none. */
const Game *games_find(const char *id);
/* Says that there is no such game, and which there are. Returns false. */
bool games_explain_unknown(const char *id, Problem *problem);

/* NULL if there is no such game, or it has no such version. */
const Game *games_find_rules(const char *id, int rules);
