/* Pickups fall from aliens that are shot, through everything, and lie a while among the ships. */
#include "server/games/invaders/invaders.h"

#include <stdlib.h>

enum { KILLS_PER_PICKUP = 18, TICKS_PER_ROW = 4, LYING_TICKS = 4 * INVADERS_HZ };
enum { PLAIN_TICKS = 60 * INVADERS_HZ };

static const struct {
    const char *name;
    int phrase;
} kinds[PICKUP_KINDS] = {
    [PICKUP_SHIELD] = {"SHIELD", SAY_SHIELD},
    [PICKUP_TRIPLE] = {"TRIPLE", SAY_TRIPLE},
    [PICKUP_RAPID] = {"RAPID", SAY_RAPID},
};

const char *pickups_name(PickupKind kind)
{
    return kinds[kind].name;
}

/* Takes the place of the pickup that is nearest its end. */
void pickups_drop(InvadersState *game, Point at, PickupKind kind)
{
    Pickup *oldest = &game->pickups[0];
    for (int i = 1; i < MAX_PICKUPS; i++)
        if (game->pickups[i].ticks < oldest->ticks)
            oldest = &game->pickups[i];
    at.x = clamp_int(at.x, PICKUP_REACH, INVADERS_WIDTH - 1 - PICKUP_REACH);
    *oldest = (Pickup){at, kind, (GUN_ROW - at.y) * TICKS_PER_ROW + LYING_TICKS};
    cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_PICKUP);
}

/* The first wave has none for its first minute. The kinds take turns. */
void pickups_count_kill(InvadersState *game, Point at)
{
    if (!game->varied || (game->level == 1 && game->tick < PLAIN_TICKS))
        return;
    int kills = game->kills++;
    if (kills % KILLS_PER_PICKUP == 0)
        pickups_drop(game, at, kills / KILLS_PER_PICKUP % PICKUP_KINDS);
}

/* TRIPLE and RAPID share a clock, so either one renews the other. */
static void take(InvadersState *game, Ship *ship, PickupKind kind)
{
    ship->gear |= 1U << kind;
    if (kind != PICKUP_SHIELD)
        ship->power_ticks = POWER_TICKS;
    ships_announce(game, ship, kind, kinds[kind].phrase);
}

/* Ships that touch it in the same tick all get it. */
static void offer(InvadersState *game, Pickup *pickup)
{
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        if (ship_in_play(ship) && abs(ship->x - pickup->at.x) <= SHIP_REACH + PICKUP_REACH) {
            take(game, ship, pickup->kind);
            pickup->ticks = 0;
        }
    }
}

void pickups_step(InvadersState *game)
{
    for (Pickup *pickup = game->pickups; pickup < game->pickups + MAX_PICKUPS; pickup++) {
        if (pickup->ticks == 0 || --pickup->ticks == 0)
            continue;
        if (pickup->at.y < GUN_ROW)
            pickup->at.y += (pickup->ticks - LYING_TICKS) % TICKS_PER_ROW == 0;
        if (pickup->at.y == GUN_ROW)
            offer(game, pickup);
    }
}
