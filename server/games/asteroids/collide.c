/* Collisions. Each is swept along both bodies' ways through the tick, and whatever is met first
 * takes the hit. Ships and their shots pass through each other. */
#include "server/games/asteroids/asteroids.h"

enum { EXTRA_SHIP_POINTS = 10000 };
enum { ROCKS = 1, THE_SAUCER = 2, SHIPS = 4 }; /* sets of things that a body can hit */

/* At most one of the three is set. */
typedef struct {
    int when;
    Rock *rock;
    Saucer *saucer;
    Ship *ship;
} Hit;

static void keep_earlier(Hit *first, Hit hit)
{
    if (hit.when < first->when)
        *first = hit;
}

static Hit first_hit(AsteroidsState *game, const Body *body, int targets)
{
    Hit first = {.when = NEVER};
    Saucer *saucer = &game->saucer;
    for (Rock *rock = game->rocks; rock < game->rocks + game->rock_count; rock++)
        if (targets & ROCKS)
            keep_earlier(&first, (Hit){asteroids_contact(body, &rock->body, 1), .rock = rock});
    if (targets & THE_SAUCER && saucer->present)
        keep_earlier(&first, (Hit){asteroids_contact(body, &saucer->body, 1), .saucer = saucer});
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        if (targets & SHIPS && ship->phase == SHIP_FLYING)
            keep_earlier(&first, (Hit){asteroids_contact(body, &ship->body, 1), .ship = ship});
    return first;
}

/* Returns the points that it was worth. */
static int blow_up(AsteroidsState *game, const Body *body, uint8_t kind)
{
    game->blasts[game->next_blast] = (Blast){body->at, BLAST_TICKS, kind};
    game->next_blast = (game->next_blast + 1) % MAX_BLASTS;
    return asteroids_foes[kind].points;
}

static int destroy_saucer(AsteroidsState *game)
{
    asteroids_dismiss_saucer(game);
    return blow_up(game, &game->saucer.body, game->saucer.kind);
}

static void award(AsteroidsState *game, Ship *ship, int points)
{
    int extra = (ship->score + points) / EXTRA_SHIP_POINTS - ship->score / EXTRA_SHIP_POINTS;
    ship->lives += extra;
    ship->score += points;
    asteroids_tell(game, CUE_SCORE, ship, CUE_PLAIN);
    if (extra > 0)
        asteroids_tell(game, CUE_BONUS, ship, SAY_EXTRA_SHIP);
}

/* Destroys the first target in the body's way, if any, to the credit of `scorer`, if any. */
static bool strike(AsteroidsState *game, const Body *body, int targets, Ship *scorer)
{
    Hit hit = first_hit(game, body, targets);
    int points = 0;
    if (hit.rock) {
        points = blow_up(game, &hit.rock->body, hit.rock->kind);
        asteroids_split_rock(game, hit.rock);
    } else if (hit.saucer) {
        points = destroy_saucer(game);
    } else if (hit.ship) {
        asteroids_wreck_ship(game, hit.ship, SAY_SHOT_DOWN);
    }
    if (scorer && hit.saucer)
        asteroids_tell(game, CUE_BONUS, scorer, SAY_SAUCER_DOWN);
    if (scorer && points > 0)
        award(game, scorer, points);
    return hit.when != NEVER;
}

static void strike_with_shots(AsteroidsState *game, Shot shots[], int count, Ship *owner)
{
    int targets = ROCKS | (owner ? THE_SAUCER : SHIPS);
    for (Shot *shot = shots; shot < shots + count; shot++)
        if (shot->ticks > 0 && strike(game, &shot->body, targets, owner))
            shot->ticks = 0;
}

/* Shots go first, so one fired at the last moment still saves the ship. */
void asteroids_collide(AsteroidsState *game)
{
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        strike_with_shots(game, ship->shots, SHIP_SHOTS, ship);
    strike_with_shots(game, game->saucer.shots, SAUCER_SHOTS, NULL);
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        bool had_saucer = game->saucer.present;
        if (ship->phase == SHIP_FLYING && strike(game, &ship->body, ROCKS | THE_SAUCER, ship))
            asteroids_wreck_ship(game, ship,
                                 had_saucer && !game->saucer.present ? SAY_RAMMED : SAY_ROCK);
    }
    if (game->saucer.present && strike(game, &game->saucer.body, ROCKS, NULL))
        destroy_saucer(game);
}
