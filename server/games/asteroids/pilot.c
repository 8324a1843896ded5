/* The autopilot. It shoots whatever is most pressing, leading it; flies towards what is far away;
 * thrusts out of harm's way; and keeps hyperspace for last. */
#include "server/games/asteroids/asteroids.h"

#include <stdlib.h>

enum { WARY_TICKS = 30, DODGE_TICKS = 14, PANIC_TICKS = 5, MARGIN = 2 * DOT };
enum { SWING = 5 };                             /* the angle turned in a tick, roughly */
enum { THREAT_BONUS = 100, SAUCER_BONUS = 15 }; /* in ticks of effort */
enum { LEAD_ROUNDS = 3 };
enum { FIRING_RANGE = 14, FAR = 22 * DOT, CRUISE_SPEED = 2 * DOT / 3, ON_COURSE = FIXED_TURN / 16 };
enum { BURN_TICKS = 14, BURN_PERIOD = 40 };
/* Ticks between its shots, and between its looks round. These keep it about as good as a person. */
enum { VOLLEY_PERIOD = 9, GLANCE_PERIOD = 15 };

typedef struct {
    const Body *body;
    int cost;    /* ticks to turn and hit it, less its urgency */
    int bearing; /* from the ship's heading */
    int distance;
} Target;

static Body with_margin(const Ship *ship)
{
    return (Body){ship->body.at, ship->body.velocity, SHIP_RADIUS + MARGIN};
}

static bool is_doomed(const Ship *ship, const Body *body)
{
    for (const Shot *shot = ship->shots; shot < ship->shots + SHIP_SHOTS; shot++)
        if (shot->ticks > 0 && asteroids_contact(&shot->body, body, shot->ticks) != NEVER)
            return true;
    return false;
}

/* Where a shot would meet `target`, as seen from the moving gun. Each round aims at where the
 * target will be when a shot has reached the last round's aim. */
static Point lead(const Body *gun, const Body *target)
{
    Point gap = asteroids_offset(gun->at, target->at);
    Point velocity = fixed_subtract(target->velocity, gun->velocity);
    Point aim = gap;
    for (int round = 0; round < LEAD_ROUNDS; round++)
        aim = fixed_add(gap, fixed_scale(velocity, fixed_length(aim), SHOT_SPEED));
    return aim;
}

static void consider(Target *best, const Ship *ship, const Body *body, int bonus)
{
    Body wary = with_margin(ship);
    int impact = asteroids_contact(&wary, body, WARY_TICKS);
    if (impact != NEVER)
        bonus += THREAT_BONUS + 2 * (WARY_TICKS - impact / MOMENTS);
    Point aim = lead(&ship->body, body);
    Target target = {body, 0, fixed_shortest(fixed_angle(aim) - ship->angle, FIXED_TURN),
                     fixed_length(aim)};
    target.cost = abs(target.bearing) / SWING + target.distance / SHOT_SPEED - bonus;
    if (target.cost < best->cost && !is_doomed(ship, body))
        *best = target;
}

static Target choose_target(const AsteroidsState *game, const Ship *ship)
{
    Target best = {.cost = INT32_MAX};
    for (int i = 0; i < game->rock_count; i++)
        consider(&best, ship, &game->rocks[i].body, 0);
    if (game->saucer.present)
        consider(&best, ship, &game->saucer.body, SAUCER_BONUS);
    return best;
}

/* Lets go rather than overshoot, which also slows the next turn. */
static void steer(const Ship *ship, int bearing, SeatInput *input)
{
    int turning = ship->spin * bearing > 0 ? abs(ship->spin) : 0;
    if (abs(bearing) >= asteroids_turn_rate(turning))
        input_hold(input, bearing < 0 ? TURN_LEFT : TURN_RIGHT);
}

/* When danger would come after a short burn. */
static int danger_after_burn(const AsteroidsState *game, const Ship *ship)
{
    Body burnt = with_margin(ship);
    burnt.velocity = fixed_add(burnt.velocity, fixed_polar(CRUISE_SPEED, ship->angle));
    return asteroids_danger(game, &burnt, WARY_TICKS);
}

static bool wants_thrust(const AsteroidsState *game, const Ship *ship, const Target *target)
{
    Body wary = with_margin(ship);
    bool dodging = asteroids_danger(game, &wary, DODGE_TICKS) != NEVER;
    bool chasing = target->distance > FAR && abs(target->bearing) < ON_COURSE &&
                   game->tick % BURN_PERIOD < BURN_TICKS &&
                   fixed_length(ship->body.velocity) < CRUISE_SPEED;
    return (dodging || chasing) && danger_after_burn(game, ship) == NEVER;
}

static bool wants_fire(const AsteroidsState *game, const Ship *ship, const Target *target)
{
    Shot shot = asteroids_ship_shot(ship);
    return target->body && game->tick % VOLLEY_PERIOD < 3 &&
           asteroids_contact(&shot.body, target->body, FIRING_RANGE) != NEVER;
}

void asteroids_pilot(const AsteroidsState *game, const Ship *ship, SeatInput *input)
{
    if (ship->phase != SHIP_FLYING)
        return;
    if (game->tick % GLANCE_PERIOD == 0 &&
        asteroids_danger(game, &ship->body, PANIC_TICKS) != NEVER) {
        input_tap(input, HYPERSPACE);
        return;
    }
    Target target = choose_target(game, ship);
    steer(ship, target.bearing, input);
    if (wants_thrust(game, ship, &target))
        input_hold(input, THRUST);
    if (wants_fire(game, ship, &target))
        input_hold(input, FIRE);
}
