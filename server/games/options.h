/* A game's options and actions, to and from the outside world. */
#pragma once

#include "server/games/game.h"

enum { NO_ACTION = -1 };

int game_option_count(const Game *game);
int game_action_count(const Game *game);
/* The action that a key (in lower case) stands for, or NO_ACTION. */
int game_find_action(const Game *game, const char *key);
/* The game as the `games` reply lists it. */
cJSON *game_to_json(const Game *game);

/* Checks the chosen values (an object, or NULL for none), fills in the rest and settles them. */
bool options_from_json(const Game *game, const cJSON *chosen, int seats, GameOptions *options,
                       Problem *problem);
cJSON *options_to_json(const Game *game, const GameOptions *options);
bool options_are_default(const Game *game, const GameOptions *options);
