/* What each wave is made of. Formations, motherships, armour and missing bunkers come round at
 * different intervals, so that they keep meeting in new ways. */
#include "server/games/invaders/invaders.h"

#include <string.h>

enum { FIRST_BOMB_TICKS = 3 * INVADERS_HZ / 2, FIRST_DIVE_TICKS = 3 * INVADERS_HZ };
/* The levels at which things first come, and how often they come after that. */
enum { MORE_DIVERS_EVERY = 4, MOTHERSHIP_EVERY = 4 };
enum { ARMOUR_FROM = 5, ARMOUR_EVERY = 3, ARMOUR_ALWAYS_FROM = 9 };
enum { NO_BUNKERS_FROM = 6, NO_BUNKERS_EVERY = 5 };
/* For each seat. */
enum { FIRST_HEALTH = 15, TOP_HEALTH = 50 };
/* For each level and friend. It has no limit, so that even a team that keeps coming back loses. */
enum { HASTE = 22 };
enum { LAST_LIGHT_LEVEL = 6, ESCORTS = 3 };

// clang-format off
static const struct {
    const char *name;
    const char *ranks[FLEET_ROWS];
} formations[] = {
    {"block",
     {"#########",
      "#########",
      "#########",
      "#########",
      "#########"}},
    {"wedge",
     {"#########",
      "#########",
      ".#######.",
      "..#####..",
      "...###..."}},
    {"towers",
     {"###...###",
      "###...###",
      "#########",
      "###...###",
      "###...###"}},
    {"diamond",
     {"...###...",
      ".#######.",
      "#########",
      ".#######.",
      "...###..."}},
    {"chequers",
     {"#########",
      ".#.#.#.#.",
      "#.#.#.#.#",
      ".#.#.#.#.",
      "#.#.#.#.#"}},
    {"arch",
     {"..#####..",
      ".#######.",
      "####.####",
      "###...###",
      "##.....##"}},
    {"cross",
     {"###...###",
      ".###.###.",
      "..#####..",
      ".###.###.",
      "###...###"}},
    {"ring",
     {".#######.",
      "###...###",
      "##.....##",
      "###...###",
      ".#######."}},
    {"stairs",
     {"#####....",
      "######...",
      ".#######.",
      "...######",
      "....#####"}},
    {"comb",
     {"#########",
      "#########",
      "#.#.#.#.#",
      "#.#.#.#.#",
      "#.#.#.#.#"}},
    {"skull",
     {".#######.",
      "##..#..##",
      "#########",
      ".###.###.",
      "..#.#.#.."}},
    /* The escorts come last. They leave room for a mothership. */
    {"guard",
     {".........",
      ".........",
      ".#######.",
      ".#######.",
      ".##...##."}},
    {"wings",
     {".........",
      ".........",
      "####.####",
      "###...###",
      ".##...##."}},
    {"wall",
     {".........",
      ".........",
      "#########",
      "#########",
      "..#.#.#.."}},
};
// clang-format on

static bool comes_round(int level, int first, int every)
{
    return level >= first && (level - first) % every == 0;
}

static int choose_formation(int level)
{
    int plain = COUNT_OF(formations) - ESCORTS;
    int motherships = level / MOTHERSHIP_EVERY;
    if (level % MOTHERSHIP_EVERY == 0)
        return plain + (motherships - 1) % ESCORTS;
    return (level - 1 - motherships) % plain;
}

/* Bombs stay light while each wave brings something to learn, and then catch up. */
static int choose_bomb_level(int level)
{
    return max_int((level + 2) / 3, 2 * (level - LAST_LIGHT_LEVEL) + 2);
}

/* More ships clear a wave sooner, so they get more of everything. */
WavePlan waves_plan(const InvadersState *game)
{
    int level = game->varied ? game->level : 1;
    int seats = game->seats;
    WavePlan wave = {.formation = choose_formation(level),
                     .bombs = max_int(BOMB_SET, FLEET_BOMBS * seats / INVADERS_SEATS),
                     .bomb_level = game->varied ? choose_bomb_level(level) : game->level,
                     .haste = HASTE * (level - 1) * (seats - 1),
                     .bunkers = !comes_round(level, NO_BUNKERS_FROM, NO_BUNKERS_EVERY)};
    wave.armour = comes_round(level, ARMOUR_FROM, ARMOUR_EVERY) + (level >= ARMOUR_ALWAYS_FROM);
    if (level > 1)
        wave.armour += seats - 1;
    if (level >= DIVERS_FROM)
        wave.divers =
            min_int(1 + (level - DIVERS_FROM) / MORE_DIVERS_EVERY + seats / 2, MAX_DIVERS);
    if (level % MOTHERSHIP_EVERY == 0)
        wave.mothership = seats * invaders_scale(level, FIRST_HEALTH, 1, TOP_HEALTH);
    return wave;
}

static void form_column(Fleet *fleet, const WavePlan *wave, int column)
{
    int armour = wave->armour;
    for (int rank = FLEET_ROWS - 1; rank >= 0; rank--) {
        if (formations[wave->formation].ranks[rank][column] != '#')
            fleet_remove(fleet, column, rank);
        else if (armour-- > 0)
            fleet->armour[column] |= (uint8_t)(1 << rank);
    }
}

void waves_start(InvadersState *game)
{
    const WavePlan *wave = &game->wave;
    fleet_muster(&game->fleet, game->level);
    game->fleet.haste = wave->haste;
    for (int column = 0; column < FLEET_COLUMNS; column++)
        form_column(&game->fleet, wave, column);
    if (wave->mothership > 0)
        mothership_arrive(&game->mothership, wave->mothership);
    if (wave->bunkers)
        bunkers_build(game);
    else
        memset(game->bunkers, 0, sizeof game->bunkers);
    game->wave_at = game->tick;
    game->bomb_wait = FIRST_BOMB_TICKS;
    game->dive_wait = FIRST_DIVE_TICKS;
}

bool waves_is_cleared(const InvadersState *game)
{
    return game->fleet.living == 0 && game->mothership.health == 0 && divers_count(game) == 0;
}

const char *waves_formation_name(const WavePlan *wave)
{
    return formations[wave->formation].name;
}
