/* The snitch: its worth, its flight, and what follows when it goes. */
#include "server/games/slasher/slasher.h"

enum { NEAR_MISS_CELLS = 3 };
enum { LEAST_PRIZE = 100, MOST_PRIZE = 1000, QUICK_PRIZE = 925, FLIGHT_FACTOR = 2 };
/* Flight comes in stages, this many levels apart: every other snitch flies, then all do, and then
 * they fly faster. */
enum { LEVELS_PER_STAGE = 4, SLOW_PERIOD = 4, FAST_PERIOD = 2 };

static int levels_of_flight(const SlasherState *game)
{
    return slasher_level(game) - game->rules.flight_level;
}

static bool is_due_to_fly(const SlasherState *game)
{
    int levels = levels_of_flight(game);
    return levels >= LEVELS_PER_STAGE || (levels >= 0 && slasher_snitches_gone(game) % 2 == 0);
}

int slasher_flight_period(const SlasherState *game)
{
    return levels_of_flight(game) >= 2 * LEVELS_PER_STAGE ? FAST_PERIOD : SLOW_PERIOD;
}

void slasher_place_snitch(SlasherState *game)
{
    game->snitch = slasher_find_place(game, game->snitch);
    game->snitch_ticks = slasher_snitch_stay(game);
    game->snitch_flies = is_due_to_fly(game);
    if (!game->snitch_flies)
        return;
    game->snitch_heading = (uint8_t)rng_below(&game->rng, HEADING_COUNT);
    if (slasher_break_news(game, NEWS_FLIGHT))
        cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_FLIGHT);
}

static int plain_prize(const SlasherState *game)
{
    return LEAST_PRIZE +
           (MOST_PRIZE - LEAST_PRIZE) * game->snitch_ticks / slasher_snitch_stay(game);
}

int slasher_prize(const SlasherState *game)
{
    return plain_prize(game) * (game->snitch_flies ? FLIGHT_FACTOR : 1);
}

Mover slasher_fly(const SlasherState *game, Mover at, int tick)
{
    bool moves = game->snitch_flies && tick % slasher_flight_period(game) == 0;
    return moves ? slasher_advance(game, at) : at;
}

/* Heroes that reach it together all score. */
static unsigned award_catchers(SlasherState *game)
{
    unsigned catchers = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        Hero *hero = &game->heroes[seat];
        if (hero->lives > 0 && point_equal(mover_cell(hero->at), game->snitch)) {
            slasher_award(game, hero, slasher_prize(game), game->snitch);
            catchers |= 1U << seat;
        }
    }
    return catchers;
}

/* It can be caught both before and after it moves, so it never slips through a hero. */
unsigned slasher_move_snitch(SlasherState *game)
{
    unsigned catchers = award_catchers(game);
    if (catchers || !game->snitch_flies)
        return catchers;
    Mover at = slasher_fly(game, mover_at(game->snitch, game->snitch_heading), game->tick);
    game->snitch = mover_cell(at);
    game->snitch_heading = at.heading;
    return award_catchers(game);
}

static void tell_catch(SlasherState *game, int seat)
{
    cues_tell(&game->cues, CUE_SCORE, seat, CUE_NOBODY,
              game->snitch_flies ? SAY_CAUGHT_FLYING : SAY_CATCH);
    for (int rival = 0; rival < game->seats; rival++) {
        int distance = slasher_distance(mover_cell(game->heroes[rival].at), game->snitch);
        if (game->heroes[rival].lives > 0 && distance > 0 && distance <= NEAR_MISS_CELLS)
            cues_tell(&game->cues, CUE_SCORE, seat, rival, SAY_STOLEN);
    }
    if (plain_prize(game) >= QUICK_PRIZE)
        cues_tell(&game->cues, CUE_BONUS, seat, CUE_NOBODY, SAY_QUICK);
}

/* Returns whether the level rose. */
static bool count_snitch(SlasherState *game, unsigned catchers)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (catchers >> seat & 1)
            tell_catch(game, seat);
    int level = slasher_level(game);
    game->catches += catchers != 0;
    game->escapes += !catchers && game->rules.escapes_count;
    return slasher_level(game) > level;
}

void slasher_renew_snitch(SlasherState *game, unsigned catchers)
{
    if (!catchers && --game->snitch_ticks > 0)
        return;
    if (!catchers) /* so that no pen of mirrors keeps a hero safe for ever */
        slasher_crumble_oldest(game);
    bool level_rose = count_snitch(game, catchers);
    if (level_rose)
        cues_add(&game->cues, CUE_LEVEL, CUE_NOBODY);
    if (catchers && game->classic)
        return;
    slasher_place_snitch(game);
    if (catchers || level_rose)
        slasher_add_pursuer(game);
    if (level_rose)
        slasher_offer_blade(game);
}
