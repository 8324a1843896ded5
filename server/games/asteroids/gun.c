/* A ship's gun. It swivels a little towards what it would nearly hit, which makes up for a sight
 * that is a whole cell wide, and for keys that come a tick early or late. */
#include "server/games/asteroids/asteroids.h"

enum { LEAD_ROUNDS = 3, RANGE = SHOT_SPEED * SHOT_TICKS };
enum { TRIPLE_SPREAD = FIXED_TURN / 20 };

/* It starts in the middle of the ship, so that nothing is too close to hit. */
Shot asteroids_ship_shot(const Ship *ship, int angle)
{
    Point velocity = fixed_add(ship->body.velocity, fixed_polar(SHOT_SPEED, angle));
    return (Shot){{ship->body.at, velocity, SHOT_RADIUS}, SHOT_TICKS};
}

/* Each round aims at where the target will be when a shot has reached the last round's aim. */
Point asteroids_lead(const Body *gun, const Body *target)
{
    Point gap = asteroids_offset(gun->at, target->at);
    Point velocity = fixed_subtract(target->velocity, gun->velocity);
    Point aim = gap;
    for (int round = 0; round < LEAD_ROUNDS; round++)
        aim = fixed_add(gap, fixed_scale(velocity, fixed_length(aim), SHOT_SPEED));
    return aim;
}

typedef struct {
    int swivel, distance;
} Aim;

/* Of the targets that the gun can swivel to, the nearest is the one that matters. */
static void consider(Aim *best, const AsteroidsState *game, const Ship *ship, const Body *target)
{
    Point lead = asteroids_lead(&ship->body, target);
    int distance = fixed_length(lead);
    if (distance >= best->distance)
        return;
    int bearing = fixed_shortest(fixed_angle(lead) - ship->angle, FIXED_TURN);
    int swivel = clamp_int(bearing, -game->rules.aim_help, game->rules.aim_help);
    Shot shot = asteroids_ship_shot(ship, ship->angle + swivel);
    if (asteroids_contact(&shot.body, target, SHOT_TICKS) != NEVER)
        *best = (Aim){swivel, distance};
}

static int helped_angle(const AsteroidsState *game, const Ship *ship)
{
    Aim best = {.distance = RANGE};
    for (int i = 0; i < game->rock_count; i++)
        consider(&best, game, ship, &game->rocks[i].body);
    if (game->saucer.present)
        consider(&best, game, ship, &game->saucer.body);
    for (const Ship *other = game->ships; other < game->ships + game->seats; other++)
        if (asteroids_is_prey(game, ship, other))
            consider(&best, game, ship, &other->body);
    return ship->angle + best.swivel;
}

static bool is_ready(const Ship *ship)
{
    int flying = 0;
    for (int i = 0; i < SHIP_SHOTS; i++)
        flying += ship->shots[i].ticks > 0;
    return ship->reload == 0 && flying < SHIP_SHOTS;
}

void asteroids_fire(AsteroidsState *game, Ship *ship)
{
    if (!is_ready(ship))
        return;
    int angle = game->rules.aim_help > 0 ? helped_angle(game, ship) : ship->angle;
    asteroids_launch(ship->shots, SHIP_SHOTS, asteroids_ship_shot(ship, angle));
    for (int side = -1; side <= 1 && ship->powers[POWER_TRIPLE] > 0; side += 2)
        asteroids_launch(ship->shots + SHIP_SHOTS, MAX_SHOTS - SHIP_SHOTS,
                         asteroids_ship_shot(ship, angle + side * TRIPLE_SPREAD));
    ship->reload = RELOAD_TICKS;
    asteroids_tell(game, CUE_SHOT, ship, CUE_PLAIN);
}
