#include "server/games/list.h"

#include <strings.h>

/* A line for each version of each game's rules, in the lobby's order. Each names a `const Game`. */
#define EACH_GAME(GAME)                                                                            \
    GAME(snake_game)                                                                               \
    GAME(snake_game_2)                                                                             \
    GAME(snake_game_3)                                                                             \
    GAME(fifteen_game)                                                                             \
    GAME(slasher_game)                                                                             \
    GAME(slasher_game_2)                                                                           \
    GAME(invaders_game)                                                                            \
    GAME(invaders_game_2)                                                                          \
    GAME(asteroids_game)                                                                           \
    GAME(asteroids_game_2)                                                                         \
    TEST_GAMES(GAME)

/* The tests build servers that have games of their own too. */
#ifndef TEST_GAMES
#define TEST_GAMES(GAME)
#endif

#define DECLARE(game) extern const Game game;
#define ADDRESS(game) &(game),

EACH_GAME(DECLARE)
static const Game *const versions[] = {EACH_GAME(ADDRESS)};

const Game *games_find_rules(const char *id, int rules)
{
    for (int i = 0; i < COUNT_OF(versions); i++)
        if (versions[i]->rules == rules && strcasecmp(versions[i]->id, id) == 0)
            return versions[i];
    return NULL;
}

static bool is_newest(const Game *game)
{
    return !games_find_rules(game->id, game->rules + 1);
}

const Game *games_find(const char *id)
{
    for (int i = 0; i < COUNT_OF(versions); i++)
        if (strcasecmp(versions[i]->id, id) == 0 && is_newest(versions[i]))
            return versions[i];
    return NULL;
}

int games_count(void)
{
    int count = 0;
    for (int i = 0; i < COUNT_OF(versions); i++)
        count += is_newest(versions[i]);
    return count;
}

const Game *games_at(int index)
{
    int i = 0;
    while (!is_newest(versions[i]) || index-- > 0)
        i++;
    return versions[i];
}

bool games_explain_unknown(const char *id, Problem *problem)
{
    Buffer known = {0};
    for (int i = 0; i < games_count(); i++)
        buffer_printf(&known, "%s%s", i ? ", " : "", games_at(i)->id);
    problem_set(problem, "there is no game '%.40s'; try %s", id, buffer_text(&known));
    buffer_free(&known);
    return false;
}
