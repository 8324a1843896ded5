/* Aliens that leave the fleet to crash on a ship. Each picks its spot as it leaves, and never
 * changes its mind, so a ship that moves off the mark is safe. */
#include "server/games/invaders/invaders.h"

#include <stdlib.h>

enum { FIRST_WAIT = 170, WAIT_CHANGE = -10, LEAST_WAIT = 30 };
/* A diver is over its mark by halfway down, and so can be shot from there. */
enum { LONGEST_SWERVE = DIVE_TICKS / 2, LOWEST_START = BUNKER_ROW - 2 * ALIEN_HEIGHT };
enum { CRASH_ROW = GUN_ROW - 1, NO_COLUMN = -1 };

int divers_count(const InvadersState *game)
{
    int count = 0;
    for (int i = 0; i < MAX_DIVERS; i++)
        count += game->divers[i].ticks > 0;
    return count;
}

static bool can_dive(const Fleet *fleet, int column, int target)
{
    int rank = fleet_front(fleet, column);
    if (rank < 0)
        return false;
    Point from = fleet_place(fleet, column, rank);
    return from.y <= LOWEST_START && abs(from.x - target) <= LONGEST_SWERVE;
}

static int choose_column(InvadersState *game, int target)
{
    int able[FLEET_COLUMNS];
    int count = 0;
    for (int column = 0; column < FLEET_COLUMNS; column++)
        if (can_dive(&game->fleet, column, target))
            able[count++] = column;
    return count > 0 ? able[rng_below(&game->rng, count)] : NO_COLUMN;
}

static void dive_at(InvadersState *game, const Ship *ship)
{
    int column = choose_column(game, ship->x);
    if (column == NO_COLUMN)
        return;
    int rank = fleet_front(&game->fleet, column);
    Point from = fleet_place(&game->fleet, column, rank);
    fleet_remove(&game->fleet, column, rank);
    Diver *diver = game->divers;
    while (diver->ticks > 0)
        diver++;
    *diver = (Diver){from, from.y, ship->x, HOVER_TICKS + DIVE_TICKS};
    cues_tell(&game->cues, CUE_DANGER, ship_seat(game, ship), CUE_NOBODY, SAY_DIVE);
}

void divers_launch(InvadersState *game)
{
    if (divers_count(game) >= game->wave.divers || --game->dive_wait > 0)
        return;
    int wait = invaders_scale(game->level, FIRST_WAIT, WAIT_CHANGE, LEAST_WAIT) / game->wave.divers;
    game->dive_wait = rng_between(&game->rng, wait / 2, wait);
    dive_at(game, ships_pick(game));
}

static void crash(InvadersState *game, int x)
{
    hits_burst(game, (Point){x, GUN_ROW}, 0);
    cues_add(&game->cues, CUE_MOVE, CUE_NOBODY);
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++)
        if (ship_in_play(ship) && abs(ship->x - x) <= SHIP_REACH + ALIEN_REACH)
            ships_strike(game, ship, SAY_DIVED_ON);
}

static void fly(InvadersState *game, Diver *diver)
{
    int flown = DIVE_TICKS - --diver->ticks;
    if (flown <= 0)
        return;
    diver->at.x = clamp_int(diver->target, diver->at.x - 1, diver->at.x + 1);
    diver->at.y = diver->first_row + (CRASH_ROW - diver->first_row) * flown / DIVE_TICKS;
    bunkers_trample_under(game, diver->at);
    if (diver->ticks == 0)
        crash(game, diver->target);
}

void divers_fly(InvadersState *game)
{
    for (int i = 0; i < MAX_DIVERS; i++)
        if (game->divers[i].ticks > 0)
            fly(game, &game->divers[i]);
}
