/* Everything that decides a run, but for its input. */
#pragma once

#include "proto/protocol.h"
#include "server/base/secret.h"
#include "server/games/game.h"

typedef struct {
    const Game *game;
    GameOptions options;
    char seed[SEED_SIZE];
    int seats;
} Setup;

bool setup_equal(const Setup *a, const Setup *b);
/* Whether its seats are a team, in which nobody beats anybody. */
static inline bool setup_is_cooperative(const Setup *setup)
{
    return game_is_cooperative(setup->game, &setup->options);
}

/* Refuses too few seats for its game and options. */
bool setup_check_seats(const Setup *setup, Problem *problem);
/* Gives it a seed that nobody has played. */
void setup_random_seed(Setup *setup, Secrets *secrets);

/* As it is stored: `game`, `rules`, `seed`, `options` and `seats`. */
void setup_to_json(const Setup *setup, cJSON *fields);
bool setup_from_json(Setup *setup, const cJSON *fields, Problem *problem);
