/* The autopilot. It shoots whatever is most pressing, leading it; flies towards what is far away;
 * fetches pickups and friends; thrusts out of harm's way; and keeps hyperspace for last. */
#include "server/games/asteroids/asteroids.h"

#include <stdlib.h>

enum { WARY_TICKS = 30, DODGE_TICKS = 14, PANIC_TICKS = 5, MARGIN = 2 * DOT };
enum { SWING = 5 }; /* the angle turned in a tick, roughly */
/* These are in ticks of effort. */
enum { THREAT_BONUS = 100, SAUCER_BONUS = 15 };
enum { RIVAL_BONUS = 60, PICKUP_BONUS = 15, BEACON_BONUS = 40 };
enum { FIRING_RANGE = 14, FAR = 22 * DOT, CRUISE_SPEED = 2 * DOT / 3, ON_COURSE = FIXED_TURN / 16 };
enum { BURN_TICKS = 14, BURN_PERIOD = 40 };
/* Ticks between its shots, and between its looks round. These keep it about as good as a person. */
enum { VOLLEY_PERIOD = 9, GLANCE_PERIOD = 15 };

typedef struct {
    const Body *body;
    int cost;    /* ticks to turn and hit it, less its urgency */
    int bearing; /* from the ship's heading */
    int distance;
    bool to_fetch; /* rather than to shoot */
} Target;

static Body with_margin(const Ship *ship)
{
    return (Body){ship->body.at, ship->body.velocity, SHIP_RADIUS + MARGIN};
}

static bool will_hit(const Ship *ship, const Body *body, int ticks)
{
    for (const Shot *shot = ship->shots; shot < ship->shots + MAX_SHOTS; shot++)
        if (shot->ticks > 0 &&
            asteroids_contact(&shot->body, body, min_int(ticks, shot->ticks)) != NEVER)
            return true;
    return false;
}

static int bearing_of(const Ship *ship, Point way)
{
    return fixed_shortest(fixed_angle(way) - ship->angle, FIXED_TURN);
}

static void consider(Target *best, const Ship *ship, const Body *body, int bonus)
{
    Body wary = with_margin(ship);
    int impact = asteroids_contact(&wary, body, WARY_TICKS);
    if (impact != NEVER)
        bonus += THREAT_BONUS + 2 * (WARY_TICKS - impact / MOMENTS);
    Point aim = asteroids_lead(&ship->body, body);
    Target target = {body, .bearing = bearing_of(ship, aim), .distance = fixed_length(aim)};
    target.cost = abs(target.bearing) / SWING + target.distance / SHOT_SPEED - bonus;
    if (target.cost < best->cost && !will_hit(ship, body, SHOT_TICKS))
        *best = target;
}

/* It points where a burn would set the ship's course straight, and coasts once that is so. */
static void consider_fetching(Target *best, const Ship *ship, const Body *body, int bonus)
{
    Point gap = asteroids_offset(ship->body.at, body->at);
    Point course = fixed_add(body->velocity, fixed_polar(CRUISE_SPEED, fixed_angle(gap)));
    Point burn = fixed_subtract(course, ship->body.velocity);
    Target target = {body, .bearing = bearing_of(ship, burn), .distance = fixed_length(gap),
                     .to_fetch = true};
    target.cost = target.distance / SHOT_SPEED - bonus;
    if (target.cost < best->cost && fixed_length(burn) > CRUISE_SPEED / 2)
        *best = target;
}

static Target choose_target(const AsteroidsState *game, const Ship *ship)
{
    Target best = {.cost = INT32_MAX};
    for (int i = 0; i < game->rock_count; i++)
        consider(&best, ship, &game->rocks[i].body, 0);
    if (game->saucer.present)
        consider(&best, ship, &game->saucer.body, SAUCER_BONUS);
    for (const Pickup *pickup = game->pickups; pickup < game->pickups + POWERS; pickup++)
        if (pickup->ticks > 0)
            consider_fetching(&best, ship, &pickup->body,
                              game->versus ? RIVAL_BONUS : PICKUP_BONUS);
    for (const Ship *other = game->ships; other < game->ships + game->seats; other++) {
        if (asteroids_has_beacon(game, other))
            consider_fetching(&best, ship, &other->body, BEACON_BONUS);
        if (asteroids_is_prey(game, ship, other) && other->powers[POWER_SHIELD] < FIRING_RANGE)
            consider(&best, ship, &other->body, RIVAL_BONUS);
    }
    return best;
}

/* Lets go rather than overshoot, which also slows the next turn. */
static void steer(const AsteroidsState *game, const Ship *ship, int bearing, SeatInput *input)
{
    int turning = ship->spin * bearing > 0 ? abs(ship->spin) : 0;
    if (abs(bearing) >= asteroids_turn_rate(game, turning))
        input_hold(input, bearing < 0 ? TURN_LEFT : TURN_RIGHT);
}

/* Whether anything would harm the ship within `ticks`, if it had that body. */
static bool is_in_danger(const AsteroidsState *game, const Ship *ship, const Body *body, int ticks)
{
    if (ship->powers[POWER_SHIELD] > ticks)
        return false;
    for (const Ship *other = game->ships; other < game->ships + game->seats; other++)
        if (game->versus && other != ship && will_hit(other, body, ticks))
            return true;
    return asteroids_danger(game, body, ticks) != NEVER;
}

static bool is_safe_to_burn(const AsteroidsState *game, const Ship *ship)
{
    Body burnt = with_margin(ship);
    burnt.velocity = fixed_add(burnt.velocity, fixed_polar(CRUISE_SPEED, ship->angle));
    return !is_in_danger(game, ship, &burnt, WARY_TICKS);
}

static bool wants_thrust(const AsteroidsState *game, const Ship *ship, const Target *target)
{
    Body wary = with_margin(ship);
    bool dodging = is_in_danger(game, ship, &wary, DODGE_TICKS);
    bool chasing = target->distance > FAR && abs(target->bearing) < ON_COURSE &&
                   game->tick % BURN_PERIOD < BURN_TICKS &&
                   fixed_length(ship->body.velocity) < CRUISE_SPEED;
    bool fetching = target->to_fetch && abs(target->bearing) < ON_COURSE;
    /* In versus, a burn while it turns keeps it a moving target. */
    bool weaving = game->versus && !target->to_fetch &&
                   fixed_length(ship->body.velocity) < CRUISE_SPEED &&
                   abs(target->bearing) > ON_COURSE;
    return (dodging || chasing || fetching || weaving) && is_safe_to_burn(game, ship);
}

static bool wants_fire(const AsteroidsState *game, const Ship *ship, const Target *target)
{
    Shot shot = asteroids_ship_shot(ship, ship->angle);
    return target->body && !target->to_fetch && game->tick % VOLLEY_PERIOD < 3 &&
           asteroids_contact(&shot.body, target->body, FIRING_RANGE) != NEVER;
}

void asteroids_pilot(const AsteroidsState *game, const Ship *ship, SeatInput *input)
{
    if (ship->phase != SHIP_FLYING)
        return;
    if (game->tick % GLANCE_PERIOD == 0 && is_in_danger(game, ship, &ship->body, PANIC_TICKS)) {
        input_tap(input, HYPERSPACE);
        return;
    }
    Target target = choose_target(game, ship);
    steer(game, ship, target.bearing, input);
    if (wants_thrust(game, ship, &target))
        input_hold(input, THRUST);
    if (wants_fire(game, ship, &target))
        input_hold(input, FIRE);
}
