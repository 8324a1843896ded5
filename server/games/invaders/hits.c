/* What happens when things touch.
 *
 * Nothing moves more than a cell a tick, only one kind of thing moves at a time, and hits are
 * resolved after each. So two things can't swap places or slip past each other unseen. */
#include "server/games/invaders/invaders.h"

#include "common/sprite.h"
#include "server/games/heading.h"

#include <stdlib.h>

enum { EXTRA_LIFE_SCORE = 1500 };

/* Takes the place of the blast that is nearest its end. */
static void add_blast(InvadersState *game, Point at, BlastKind kind, int rank)
{
    Blast *oldest = &game->blasts[0];
    for (int i = 1; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks < oldest->ticks)
            oldest = &game->blasts[i];
    oldest->at = at;
    oldest->kind = (uint8_t)kind;
    oldest->rank = (uint8_t)rank;
    oldest->ticks = BLAST_TICKS;
}

void hits_spark(InvadersState *game, Point at)
{
    add_blast(game, at, BLAST_SPARK, 0);
}

static void award(InvadersState *game, Ship *ship, int points)
{
    cues_add(&game->cues, CUE_SCORE, ship_seat(game, ship));
    if (ship->score < EXTRA_LIFE_SCORE && ship->score + points >= EXTRA_LIFE_SCORE) {
        ship->lives++;
        cues_tell(&game->cues, CUE_BONUS, ship_seat(game, ship), CUE_NOBODY, SAY_EXTRA_SHIP);
    }
    ship->score += points;
}

static bool shoot_alien(InvadersState *game, Ship *ship)
{
    Fleet *fleet = &game->fleet;
    int column;
    int rank;
    if (!fleet_find(fleet, ship->shot.at, &column, &rank))
        return false;
    fleet->columns[column] &= (uint8_t) ~(1 << rank);
    fleet->living--;
    add_blast(game, fleet_place(fleet, column, rank), BLAST_ALIEN, rank);
    award(game, ship, fleet_points(rank));
    return true;
}

static bool shoot_saucer(InvadersState *game, Ship *ship)
{
    static const int prizes[] = {50, 50, 100, 100, 100, 150, 150, 300};
    Saucer *saucer = &game->saucer;
    Point at = ship->shot.at;
    if (saucer->direction == 0 || at.y != SAUCER_ROW || abs(at.x - saucer->x) > SAUCER_REACH)
        return false;
    saucer->direction = 0;
    saucer->prize = prizes[rng_below(&game->rng, COUNT_OF(prizes))];
    saucer->prize_ticks = PRIZE_TICKS;
    cues_tell(&game->cues, CUE_BONUS, ship_seat(game, ship), CUE_NOBODY, SAY_SAUCER);
    award(game, ship, saucer->prize);
    return true;
}

static bool shoot_bomb(InvadersState *game, Point at)
{
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        Missile *bomb = &game->bombs[slot];
        if (bomb->flying && point_equal(bomb->at, at)) {
            bomb->flying = false;
            hits_spark(game, at);
            return true;
        }
    }
    return false;
}

static bool strike_bunker(InvadersState *game, Point at, unsigned side)
{
    if (!bunkers_cover(game, at))
        return false;
    bunkers_erode(game, at, side);
    hits_spark(game, at);
    return true;
}

static bool bomb_ships(InvadersState *game, Point at)
{
    if (at.y < GUN_ROW)
        return false;
    int reach = at.y == HULL_ROW ? SHIP_REACH : 0;
    for (int seat = 0; seat < game->seats; seat++) {
        Ship *ship = &game->ships[seat];
        if (!ship_in_play(ship) || abs(at.x - ship->x) > reach)
            continue;
        if (ship->shield_ticks > 0) {
            hits_spark(game, at);
        } else {
            ship->lives--;
            ship->wreck_ticks = WRECK_TICKS;
            cues_tell(&game->cues, CUE_HIT, seat, CUE_NOBODY,
                      ship->lives == 1 ? SAY_LAST_SHIP : SAY_BOMBED);
        }
        return true;
    }
    return false;
}

static bool shot_hits(InvadersState *game, Ship *ship)
{
    return shoot_bomb(game, ship->shot.at) || shoot_alien(game, ship) || shoot_saucer(game, ship) ||
           strike_bunker(game, ship->shot.at, QUADRANTS_BOTTOM);
}

void hits_resolve(InvadersState *game)
{
    for (int seat = 0; seat < game->seats; seat++) {
        Ship *ship = &game->ships[seat];
        if (ship->shot.flying && shot_hits(game, ship))
            ship->shot.flying = false;
    }
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        Missile *bomb = &game->bombs[slot];
        if (bomb->flying &&
            (strike_bunker(game, bomb->at, QUADRANTS_TOP) || bomb_ships(game, bomb->at)))
            bomb->flying = false;
    }
}
