/* Motion in a space whose edges are joined. */
#include "server/games/asteroids/asteroids.h"

enum { CLEARANCE = 26 * DOT, GRACE_TICKS = 60, FUSSY_TRIES = 64 };

void asteroids_drift(Body *body)
{
    body->at.x = wrap_int(body->at.x + body->velocity.x, SPACE_WIDTH);
    body->at.y = wrap_int(body->at.y + body->velocity.y, SPACE_HEIGHT);
}

Point asteroids_offset(Point from, Point to)
{
    return (Point){fixed_shortest(to.x - from.x, SPACE_WIDTH),
                   fixed_shortest(to.y - from.y, SPACE_HEIGHT)};
}

int asteroids_distance(Point from, Point to)
{
    return fixed_length(asteroids_offset(from, to));
}

/* Seen from `a`, `b` moves along a line, and they touch where |gap + velocity * t| = reach: a
 * quadratic in t. Of b's copies across the edges, the one that counts is the nearest halfway. */
int asteroids_contact(const Body *a, const Body *b, int ticks)
{
    Point velocity = fixed_subtract(b->velocity, a->velocity);
    Point halfway = fixed_scale(velocity, ticks, 2);
    Point gap = fixed_subtract(asteroids_offset(a->at, fixed_add(b->at, halfway)), halfway);
    int64_t reach = a->radius + b->radius;
    int64_t outside = fixed_dot(gap, gap) - reach * reach;
    if (outside <= 0)
        return 0;
    int64_t closing = -fixed_dot(gap, velocity);
    int64_t speed_squared = fixed_dot(velocity, velocity);
    int64_t discriminant = closing * closing - speed_squared * outside;
    if (closing <= 0 || discriminant < 0)
        return NEVER;
    int64_t when = (closing - fixed_sqrt(discriminant)) * MOMENTS / speed_squared;
    return when <= ticks * MOMENTS ? (int)when : NEVER;
}

int asteroids_danger(const AsteroidsState *game, const Body *body, int ticks)
{
    const Saucer *saucer = &game->saucer;
    int first = saucer->present ? asteroids_contact(body, &saucer->body, ticks) : NEVER;
    for (int i = 0; i < game->rock_count; i++)
        first = min_int(first, asteroids_contact(body, &game->rocks[i].body, ticks));
    for (const Shot *shot = saucer->shots; shot < saucer->shots + SAUCER_SHOTS; shot++)
        if (shot->ticks > 0)
            first =
                min_int(first, asteroids_contact(body, &shot->body, min_int(ticks, shot->ticks)));
    return first;
}

Point asteroids_random_place(AsteroidsState *game)
{
    int x = rng_below(&game->rng, SPACE_WIDTH);
    int y = rng_below(&game->rng, SPACE_HEIGHT);
    return (Point){x, y};
}

const Ship *asteroids_nearest_ship(const AsteroidsState *game, Point to)
{
    const Ship *nearest = NULL;
    int least = INT32_MAX;
    for (const Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        int distance = asteroids_distance(to, ship->body.at);
        if (ship->phase == SHIP_FLYING && distance < least) {
            nearest = ship;
            least = distance;
        }
    }
    return nearest;
}

bool asteroids_crowds_a_ship(const AsteroidsState *game, const Body *body, int grace_ticks)
{
    for (const Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        if (asteroids_distance(ship->body.at, body->at) < CLEARANCE ||
            asteroids_contact(&ship->body, body, grace_ticks) != NEVER)
            return true;
    return false;
}

/* Four ships' clearances cover under three quarters of space, so a place is soon found. */
void asteroids_place_apart(AsteroidsState *game, Body *body)
{
    int tries = 0;
    do
        body->at = asteroids_random_place(game);
    while (asteroids_crowds_a_ship(game, body, tries++ < FUSSY_TRIES ? GRACE_TICKS : 0));
}

void asteroids_launch(Shot shots[], int count, Shot shot)
{
    for (int i = 0; i < count; i++) {
        if (shots[i].ticks == 0) {
            shots[i] = shot;
            return;
        }
    }
}
