#include "server/games/list.h"

#include <strings.h>

/* A line per game, in the lobby's order. Each names the `const Game` that its file defines. */
#define EACH_GAME(GAME)                                                                            \
    GAME(snake_game)                                                                               \
    GAME(fifteen_game)                                                                             \
    GAME(slasher_game)                                                                             \
    GAME(invaders_game)                                                                            \
    GAME(asteroids_game)

/* The tests build a server that also has their template game. */
#ifdef EXTRA_GAME
#define ALL_GAMES(GAME) EACH_GAME(GAME) GAME(EXTRA_GAME)
#else
#define ALL_GAMES EACH_GAME
#endif

#define DECLARE(game) extern const Game game;
#define ADDRESS(game) &(game),

ALL_GAMES(DECLARE)
static const Game *const games[] = {ALL_GAMES(ADDRESS)};

int games_count(void)
{
    return COUNT_OF(games);
}

const Game *games_at(int index)
{
    return games[index];
}

const Game *games_find(const char *id)
{
    for (int i = 0; i < games_count(); i++)
        if (strcasecmp(games[i]->id, id) == 0)
            return games[i];
    return NULL;
}
