/* What is new each minute, and the pickups among it. Each kind comes back with a period of its own,
 * so that they meet in ever different ways. */
#include "server/games/asteroids/asteroids.h"

enum {
    MINUTE = 60 * ASTEROIDS_HZ,
    VERSUS_MINUTE = 12 * ASTEROIDS_HZ,
    NEWS_TICKS = 6 * ASTEROIDS_HZ
};
enum { PICKUP_TICKS = 15 * ASTEROIDS_HZ, PICKUP_RADIUS = 5 * DOT, PICKUP_SPEED = DOT / 8 };
enum { PULL_DISTANCE = 24 * DOT, PULL_SPEED = DOT / 2 };

const NoveltyTraits asteroids_novelties[NOVELTIES] = {
    [POWER_TRIPLE] = {"triple", "Fly to [TRIPLE] for three shots at once", 1, 31, SAY_TRIPLE},
    [NOVELTY_TNT] = {"tnt", "Shoot TNT to blast every foe near it", 2, 19, SAY_TNT},
    [POWER_SHIELD] = {"shield", "Fly to [SHIELD] to stop shots and ram rocks", 3, 41, SAY_SHIELD},
    [NOVELTY_HUNTER] = {"hunter", "A rock with eyes @@ hunts the nearest ship", 4, 13, SAY_HUNTER},
    [POWER_PIERCE] = {"pierce", "Fly to [PIERCE] for shots that go through rocks", 5, 37,
                      SAY_PIERCE},
};

static const struct {
    int seconds, phrase;
} powers[POWERS] = {
    [POWER_TRIPLE] = {15, SAY_TOOK_TRIPLE},
    [POWER_SHIELD] = {10, SAY_TOOK_SHIELD},
    [POWER_PIERCE] = {15, SAY_TOOK_PIERCE},
};

/* Each wave that is skipped counts as a minute gone by. Things still come one at a time. */
void asteroids_start_schedule(AsteroidsState *game)
{
    for (int i = 0; i < NOVELTIES; i++) {
        int minute = asteroids_novelties[i].minute;
        int due = game->versus ? minute * VERSUS_MINUTE : (minute + 1 - game->level) * MINUTE;
        game->schedule.waits[i] = max_int(due, minute * NEWS_TICKS);
    }
}

static void send_pickup(AsteroidsState *game, Pickup *pickup)
{
    Point velocity = fixed_polar(PICKUP_SPEED, rng_below(&game->rng, FIXED_TURN));
    *pickup = (Pickup){{.velocity = velocity, .radius = PICKUP_RADIUS}, PICKUP_TICKS};
    asteroids_place_apart(game, &pickup->body);
}

static bool send(AsteroidsState *game, int novelty)
{
    if (novelty == NOVELTY_TNT)
        return asteroids_send_rock(game, ROCK_TNT, MAX_TNT);
    if (novelty == NOVELTY_HUNTER)
        return asteroids_send_rock(game, ROCK_HUNTER, MAX_HUNTERS);
    send_pickup(game, &game->pickups[novelty]);
    return true;
}

static void announce(AsteroidsState *game, int novelty)
{
    Schedule *schedule = &game->schedule;
    bool is_new = !schedule->seen[novelty];
    asteroids_tell(game, CUE_APPEAR, NULL,
                   is_new ? asteroids_novelties[novelty].phrase : CUE_PLAIN);
    schedule->seen[novelty] = true;
    if (is_new) {
        schedule->newest = novelty;
        schedule->news_ticks = NEWS_TICKS;
    }
}

/* What falls due between waves waits for the next. */
static void run_schedule(AsteroidsState *game)
{
    Schedule *schedule = &game->schedule;
    if (schedule->news_ticks > 0)
        schedule->news_ticks--;
    for (int i = 0; i < NOVELTIES; i++) {
        if (--schedule->waits[i] > 0 || game->rock_count == 0)
            continue;
        schedule->waits[i] = asteroids_novelties[i].period * ASTEROIDS_HZ;
        if (send(game, i))
            announce(game, i);
    }
}

/* It comes to a ship that is close, so nobody has to fly finely. */
static void pull(const AsteroidsState *game, Body *pickup)
{
    const Ship *ship = asteroids_nearest_ship(game, pickup->at);
    if (ship && asteroids_distance(pickup->at, ship->body.at) < PULL_DISTANCE)
        pickup->velocity =
            fixed_polar(PULL_SPEED, fixed_angle(asteroids_offset(pickup->at, ship->body.at)));
}

/* Every ship that touches it in the same tick gets the power. */
static void run_pickup(AsteroidsState *game, int power)
{
    Pickup *pickup = &game->pickups[power];
    pickup->ticks--;
    pull(game, &pickup->body);
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        if (ship->phase == SHIP_FLYING &&
            asteroids_contact(&ship->body, &pickup->body, 1) != NEVER) {
            ship->powers[power] = powers[power].seconds * ASTEROIDS_HZ;
            asteroids_tell(game, CUE_PICKUP, ship, powers[power].phrase);
            pickup->ticks = 0;
        }
    }
    asteroids_drift(&pickup->body);
}

void asteroids_run_novelties(AsteroidsState *game)
{
    run_schedule(game);
    asteroids_steer_hunters(game);
    for (int power = 0; power < POWERS; power++)
        if (game->pickups[power].ticks > 0)
            run_pickup(game, power);
}
