/* Pursuers travel as heroes do, but can't drop mirrors. Instead, one that finds a hero in its row
 * or column turns on it, and must then rest before it turns again. */
#include "server/games/slasher/slasher.h"

enum { CELLS_PER_PURSUER = 32, SPAWN_TRIES = 16, SAFE_DISTANCE = 3, ALARMING_DISTANCE = 6 };
enum { WARNING_SECONDS = 1 };
enum { FULL_PACE = 12, FIRST_PACE = 6 }; /* moves in FULL_PACE ticks */
enum { LEAST_REST = 6, CHARGE_TICKS = 5 };

static int rest_ticks(const SlasherState *game)
{
    int fall = game->rules.rest_per_level * (slasher_level(game) - 1);
    return max_int(LEAST_REST, game->rules.first_rest - fall);
}

bool slasher_is_charging(const SlasherState *game, const Pursuer *pursuer)
{
    return pursuer->rest > rest_ticks(game) - CHARGE_TICKS;
}

bool slasher_pursuers_move_on(const SlasherState *game, int tick)
{
    int pace = FIRST_PACE + (slasher_level(game) - 1) / game->rules.levels_per_pace;
    return tick % FULL_PACE * pace % FULL_PACE < pace;
}

/* A random cell well away from the heroes or, on a crowded board, the best of those tried. */
static Point find_lair(SlasherState *game)
{
    int enough = (game->width + game->height) / 4;
    Point best = {0, 0};
    int best_clearance = -1;
    for (int i = 0; i < SPAWN_TRIES && best_clearance < enough; i++) {
        Point cell = slasher_random_cell(game);
        int clearance = point_equal(cell, game->snitch) ? 0 : slasher_clearance(game, cell);
        if (clearance > best_clearance) {
            best = cell;
            best_clearance = clearance;
        }
    }
    return best;
}

static void spawn(SlasherState *game, Pursuer *pursuer)
{
    Point lair = find_lair(game);
    Mover at = mover_at(lair, (Heading)rng_below(&game->rng, HEADING_COUNT));
    int warning = slasher_at_least(game, WARNING_SECONDS);
    *pursuer = (Pursuer){.at = at, .behind = at, .warning = (uint8_t)warning};
}

void slasher_add_pursuer(SlasherState *game)
{
    int most = min_int(SLASHER_MAX_PURSUERS, game->width * game->height / CELLS_PER_PURSUER);
    int due = game->rules.first_pursuers + slasher_level(game) / game->rules.levels_per_pursuer;
    if (game->pursuer_count < min_int(most, due))
        spawn(game, &game->pursuers[game->pursuer_count++]);
}

/* The warning runs on for as long as a hero is too close to get away. */
static void count_down(const SlasherState *game, Pursuer *pursuer)
{
    if (pursuer->warning > 1 || slasher_clearance(game, mover_cell(pursuer->at)) >= SAFE_DISTANCE)
        pursuer->warning--;
}

static bool is_prey(const Hero *hero)
{
    return hero->lives > 0 && hero->shield == 0;
}

static Heading heading_towards(Point from, Point to)
{
    if (from.y == to.y)
        return to.x < from.x ? HEADING_LEFT : HEADING_RIGHT;
    return to.y < from.y ? HEADING_UP : HEADING_DOWN;
}

/* Turns on the nearest hero in line, unless that is too close to dodge. On a mirror it must go
 * where the mirror sends it. */
static void hunt(SlasherState *game, Pursuer *pursuer)
{
    Point from = mover_cell(pursuer->at);
    if (slasher_mirror(game, from) != MIRROR_NONE)
        return;
    int nearest = game->width + game->height;
    int prey = CUE_NOBODY;
    for (int place = 0; place < game->seats; place++) {
        int seat = slasher_seat_in_turn(game, place);
        Point to = mover_cell(game->heroes[seat].at);
        int distance = slasher_distance(from, to);
        bool in_line = from.x == to.x || from.y == to.y;
        if (is_prey(&game->heroes[seat]) && in_line && distance >= SAFE_DISTANCE &&
            distance < nearest) {
            nearest = distance;
            prey = seat;
            pursuer->at.heading = (uint8_t)heading_towards(from, to);
            pursuer->rest = (uint8_t)rest_ticks(game);
        }
    }
    if (prey != CUE_NOBODY && nearest <= ALARMING_DISTANCE && game->heroes[prey].blade == 0)
        cues_tell(&game->cues, CUE_DANGER, prey, CUE_NOBODY,
                  game->heroes[prey].lives == 1 ? SAY_HUNTED : CUE_PLAIN);
}

/* One that hurts a hero is spent, and starts again somewhere else. Returns false if it has
 * been slashed. */
static bool move_pursuer(SlasherState *game, Pursuer *pursuer, bool moving)
{
    Point from = mover_cell(pursuer->at);
    if (moving) {
        pursuer->behind = pursuer->at;
        pursuer->at = slasher_advance(game, pursuer->at);
    }
    if (slasher_slash(game, from, mover_cell(pursuer->at)))
        return false;
    bool spent = false;
    for (int seat = 0; seat < game->seats; seat++) {
        Hero *hero = &game->heroes[seat];
        if (is_prey(hero) && slasher_touches(hero, from, mover_cell(pursuer->at))) {
            slasher_hurt(game, hero);
            spent = true;
        }
    }
    if (spent)
        spawn(game, pursuer);
    else if (pursuer->rest > 0)
        pursuer->rest--;
    else
        hunt(game, pursuer);
    return true;
}

void slasher_move_pursuers(SlasherState *game)
{
    bool moving = slasher_pursuers_move_on(game, game->tick);
    uint8_t left = 0;
    for (int i = 0; i < game->pursuer_count; i++) {
        Pursuer *pursuer = &game->pursuers[i];
        if (pursuer->warning > 0)
            count_down(game, pursuer);
        else if (!move_pursuer(game, pursuer, moving))
            continue;
        game->pursuers[left++] = *pursuer;
    }
    game->pursuer_count = left;
}
