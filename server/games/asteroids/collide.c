/* Collisions. Each is swept along both bodies' ways through the tick, and whatever is met first
 * takes the hit. Ships pass through each other, and so do the shots of friends. */
#include "server/games/asteroids/asteroids.h"

enum { EXTRA_SHIP_POINTS = 10000 };
enum { ROCKS = 1, THE_SAUCER = 2, SHIPS = 4, RIVALS = 8 }; /* sets of things that a body can hit */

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

static Hit first_hit(AsteroidsState *game, const Body *body, int targets, const Ship *owner)
{
    Hit first = {.when = NEVER};
    Saucer *saucer = &game->saucer;
    for (Rock *rock = game->rocks; rock < game->rocks + game->rock_count; rock++)
        if (targets & ROCKS)
            keep_earlier(&first, (Hit){asteroids_contact(body, &rock->body, 1), .rock = rock});
    if (targets & THE_SAUCER && saucer->present)
        keep_earlier(&first, (Hit){asteroids_contact(body, &saucer->body, 1), .saucer = saucer});
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        if ((targets & SHIPS && ship->phase == SHIP_FLYING) ||
            (targets & RIVALS && asteroids_is_prey(game, owner, ship)))
            keep_earlier(&first, (Hit){asteroids_contact(body, &ship->body, 1), .ship = ship});
    return first;
}

static int extra_ships_at(const AsteroidsState *game, int score)
{
    int count = 0;
    for (int price = EXTRA_SHIP_POINTS; score >= price; price += game->rules.extra_ship_rise) {
        score -= price;
        count++;
    }
    return count;
}

static void award(AsteroidsState *game, Ship *ship, int points)
{
    int extra = extra_ships_at(game, ship->score + points) - extra_ships_at(game, ship->score);
    ship->lives += extra;
    ship->score += points;
    asteroids_tell(game, CUE_SCORE, ship, CUE_PLAIN);
    if (extra > 0)
        asteroids_tell(game, CUE_BONUS, ship, SAY_EXTRA_SHIP);
}

/* Here and below, `scorer` is the ship that gets the credit, or NULL. */
static void blow_up(AsteroidsState *game, const Body *body, uint8_t kind, Ship *scorer)
{
    game->blasts[game->next_blast] = (Blast){body->at, BLAST_TICKS, kind};
    game->next_blast = (game->next_blast + 1) % MAX_BLASTS;
    if (game->versus)
        asteroids_tell(game, CUE_MOVE, scorer, CUE_PLAIN);
    else if (scorer)
        award(game, scorer, asteroids_foes[kind].points);
}

static void destroy_saucer(AsteroidsState *game, Ship *scorer)
{
    if (scorer)
        asteroids_tell(game, CUE_BONUS, scorer, SAY_SAUCER_DOWN);
    asteroids_dismiss_saucer(game);
    blow_up(game, &game->saucer.body, game->saucer.kind, scorer);
}

static void break_rock(AsteroidsState *game, Rock *rock, Ship *scorer)
{
    blow_up(game, &rock->body, rock->kind, scorer);
    asteroids_split_rock(game, rock);
}

/* A rival flies on to the end of the tick, so that everyone who hits it scores. */
static void hit_ship(AsteroidsState *game, Ship *ship, const Ship *scorer)
{
    if (ship->powers[POWER_SHIELD] > 0)
        asteroids_tell(game, CUE_MOVE, ship, CUE_PLAIN);
    else if (scorer)
        ship->hit_by |= (uint8_t)(1 << (scorer - game->ships));
    else
        asteroids_wreck_ship(game, ship, SAY_SHOT_DOWN);
}

static bool is_in_blast(Point centre, const Body *body)
{
    return asteroids_distance(centre, body->at) <= TNT_REACH + body->radius;
}

/* It goes backwards through the rocks, so that it never comes to the halves that it makes. The
 * TNT's own blast is added last, where theirs can't crowd it out. */
static void set_off(AsteroidsState *game, Rock *rock, Ship *scorer)
{
    Body tnt = rock->body;
    asteroids_split_rock(game, rock);
    asteroids_tell(game, scorer ? CUE_BONUS : CUE_MOVE, scorer, scorer ? SAY_BLAST : CUE_PLAIN);
    for (int i = game->rock_count - 1; i >= 0; i--)
        if (is_in_blast(tnt.at, &game->rocks[i].body))
            break_rock(game, &game->rocks[i], scorer);
    if (game->saucer.present && is_in_blast(tnt.at, &game->saucer.body))
        destroy_saucer(game, scorer);
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        if (scorer && asteroids_is_prey(game, scorer, ship) && is_in_blast(tnt.at, &ship->body))
            hit_ship(game, ship, scorer);
    blow_up(game, &tnt, ROCK_TNT, scorer);
}

/* Hits the first target in the body's way, if any. The result says only what kind of thing it was.
 */
static Hit strike(AsteroidsState *game, const Body *body, int targets, Ship *scorer)
{
    Hit hit = first_hit(game, body, targets, scorer);
    if (hit.rock && hit.rock->kind == ROCK_TNT)
        set_off(game, hit.rock, scorer);
    else if (hit.rock)
        break_rock(game, hit.rock, scorer);
    else if (hit.saucer)
        destroy_saucer(game, scorer);
    else if (hit.ship)
        hit_ship(game, hit.ship, scorer);
    return hit;
}

static void strike_with_shots(AsteroidsState *game, Shot shots[], int count, Ship *owner)
{
    int targets = ROCKS | (owner ? THE_SAUCER | RIVALS : SHIPS);
    bool pierces = owner && owner->powers[POWER_PIERCE] > 0;
    for (Shot *shot = shots; shot < shots + count; shot++) {
        if (shot->ticks == 0)
            continue;
        Hit hit = strike(game, &shot->body, targets, owner);
        if (hit.when != NEVER && !(hit.rock && pierces))
            shot->ticks = 0;
    }
}

static void ram(AsteroidsState *game, Ship *ship)
{
    bool shielded = ship->powers[POWER_SHIELD] > 0;
    Body body = {ship->body.at, ship->body.velocity, shielded ? SHIELD_RADIUS : SHIP_RADIUS};
    Hit hit = strike(game, &body, ROCKS | THE_SAUCER, ship);
    if (hit.when != NEVER && !shielded)
        asteroids_wreck_ship(game, ship, hit.saucer ? SAY_RAMMED : SAY_ROCK);
}

/* Shots go first, so one fired at the last moment still saves the ship. */
void asteroids_collide(AsteroidsState *game)
{
    for (int turn = 0; turn < game->seats; turn++) {
        Ship *ship = &game->ships[asteroids_seat_in_turn(game, turn)];
        strike_with_shots(game, ship->shots, MAX_SHOTS, ship);
    }
    strike_with_shots(game, game->saucer.shots, SAUCER_SHOTS, NULL);
    for (int turn = 0; turn < game->seats; turn++) {
        Ship *ship = &game->ships[asteroids_seat_in_turn(game, turn)];
        if (ship->phase == SHIP_FLYING)
            ram(game, ship);
    }
    if (game->saucer.present && strike(game, &game->saucer.body, ROCKS, NULL).rock &&
        game->saucer.present)
        destroy_saucer(game, NULL);
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        if (ship->hit_by)
            asteroids_wreck_ship(game, ship, CUE_PLAIN);
}
