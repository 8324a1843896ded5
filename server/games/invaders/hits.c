/* What happens when things touch.
 *
 * Nothing moves more than a cell a tick, only one kind of thing moves at a time, and hits are
 * resolved after each. So two things can't swap places or slip past each other unseen. */
#include "server/games/invaders/invaders.h"

#include "common/sprite.h"
#include "server/games/heading.h"

#include <stdlib.h>

/* For a hit on armour or on the mothership. */
enum { DENT_POINTS = 10 };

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

void hits_burst(InvadersState *game, Point at, int rank)
{
    add_blast(game, at, BLAST_ALIEN, rank);
}

static void kill_alien(InvadersState *game, Ship *ship, Point at, int rank, int points)
{
    hits_burst(game, at, rank);
    ships_award(game, ship, points);
    pickups_count_kill(game, at);
}

static bool shoot_alien(InvadersState *game, Ship *ship, Point at)
{
    Fleet *fleet = &game->fleet;
    int column;
    int rank;
    if (!fleet_find(fleet, at, &column, &rank))
        return false;
    if (fleet_has_armour(fleet, column, rank)) {
        fleet->armour[column] &= (uint8_t) ~(1 << rank);
        hits_spark(game, (Point){at.x, at.y + 1});
        ships_award(game, ship, DENT_POINTS);
    } else {
        fleet_remove(fleet, column, rank);
        kill_alien(game, ship, fleet_place(fleet, column, rank), rank, fleet_points(rank));
    }
    return true;
}

static bool covers(Point place, int reach, Point cell)
{
    return abs(cell.x - place.x) <= reach && cell.y >= place.y && cell.y < place.y + ALIEN_HEIGHT;
}

static bool shoot_diver(InvadersState *game, Ship *ship, Point at)
{
    for (Diver *diver = game->divers; diver < game->divers + MAX_DIVERS; diver++) {
        if (diver->ticks > 0 && covers(diver->at, ALIEN_REACH, at)) {
            diver->ticks = 0;
            kill_alien(game, ship, diver->at, 0, DIVER_POINTS);
            cues_tell(&game->cues, CUE_SCORE, ship_seat(game, ship), CUE_NOBODY, SAY_DIVER_SHOT);
            return true;
        }
    }
    return false;
}

static bool shoot_mothership(InvadersState *game, Ship *ship, Point at)
{
    Mothership *mothership = &game->mothership;
    if (mothership->health == 0 || !covers(mothership->at, MOTHERSHIP_REACH, at))
        return false;
    if (--mothership->health > 0) {
        hits_spark(game, (Point){at.x, at.y + 1});
        ships_award(game, ship, DENT_POINTS);
        return true;
    }
    for (int part = 0; part < MOTHERSHIP_PARTS; part++)
        hits_burst(game, mothership_part(mothership, part), part);
    mothership->prize_ticks = PRIZE_TICKS;
    ships_award(game, ship, MOTHERSHIP_POINTS);
    cues_tell(&game->cues, CUE_BONUS, ship_seat(game, ship), CUE_NOBODY, SAY_MOTHERSHIP_DOWN);
    pickups_drop(game, mothership->at, PICKUP_SHIELD);
    return true;
}

static bool shoot_saucer(InvadersState *game, Ship *ship, Point at)
{
    static const int prizes[] = {50, 50, 100, 100, 100, 150, 150, 300};
    Saucer *saucer = &game->saucer;
    if (saucer->direction == 0 || at.y != SAUCER_ROW || abs(at.x - saucer->x) > SAUCER_REACH)
        return false;
    saucer->direction = 0;
    saucer->prize = prizes[rng_below(&game->rng, COUNT_OF(prizes))];
    saucer->prize_ticks = PRIZE_TICKS;
    cues_tell(&game->cues, CUE_BONUS, ship_seat(game, ship), CUE_NOBODY, SAY_SAUCER);
    ships_award(game, ship, saucer->prize);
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
        if (!ships_strike(game, ship, SAY_BOMBED))
            hits_spark(game, at);
        return true;
    }
    return false;
}

static bool shot_hits(InvadersState *game, Ship *ship, Point at)
{
    return shoot_bomb(game, at) || shoot_diver(game, ship, at) || shoot_alien(game, ship, at) ||
           shoot_mothership(game, ship, at) || shoot_saucer(game, ship, at) ||
           strike_bunker(game, at, QUADRANTS_BOTTOM);
}

void hits_resolve(InvadersState *game)
{
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        for (Point *shot = ship->shots; shot < ship->shots + MAX_SHOTS; shot++)
            if (shot_flies(*shot) && shot_hits(game, ship, *shot))
                shot->y = 0;
    for (int slot = 0; slot < MAX_BOMBS; slot++) {
        Missile *bomb = &game->bombs[slot];
        if (bomb->flying &&
            (strike_bunker(game, bomb->at, QUADRANTS_TOP) || bomb_ships(game, bomb->at)))
            bomb->flying = false;
    }
}
