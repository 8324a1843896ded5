#include "server/games/list.h"

#include <strings.h>

/* A line per game, in the lobby's order. Each names the `const Game` that its file defines. */
#define EACH_GAME(GAME)                                                                            \
    GAME(snake_game)                                                                               \
    GAME(fifteen_game)

#define DECLARE(game) extern const Game game;
#define ADDRESS(game) &(game),

EACH_GAME(DECLARE)
static const Game *const games[] = {EACH_GAME(ADDRESS)};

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
