/* The aliens, who move as one block. */
#include "server/games/invaders/invaders.h"

#include <string.h>

/* A step takes effort for each living alien and for the ballast, which sets the last one's speed.
 */
enum { BALLAST = 2, FIRST_PACE = 135, PACE_RISE = 10, TOP_PACE = (1 + BALLAST) * FULL_EFFORT };
enum { LOWEST_START = FLEET_ROW + 3 };

void fleet_muster(Fleet *fleet, int level)
{
    *fleet = (Fleet){.direction = 1, .living = FLEET_ROWS * FLEET_COLUMNS};
    fleet->origin.x = (INVADERS_WIDTH - (FLEET_COLUMNS - 1) * ALIEN_SPACING) / 2;
    fleet->origin.y = invaders_scale(level, FLEET_ROW, 1, LOWEST_START);
    memset(fleet->columns, (1 << FLEET_ROWS) - 1, sizeof fleet->columns);
}

void fleet_remove(Fleet *fleet, int column, int rank)
{
    fleet->columns[column] &= (uint8_t) ~(1 << rank);
    fleet->armour[column] &= (uint8_t) ~(1 << rank);
    fleet->living--;
}

static bool meets_edge(const Fleet *fleet)
{
    for (int column = 0; column < FLEET_COLUMNS; column++) {
        int ahead = fleet_place(fleet, column, 0).x + fleet->direction * (ALIEN_REACH + 1);
        if (fleet->columns[column] && (ahead < 0 || ahead >= INVADERS_WIDTH))
            return true;
    }
    return false;
}

void fleet_march(Fleet *fleet, int level)
{
    int needed = (fleet->living + BALLAST) * FULL_EFFORT;
    fleet->effort += invaders_scale(level, FIRST_PACE, PACE_RISE, TOP_PACE) + fleet->haste;
    if (fleet->effort < needed)
        return;
    fleet->effort %= needed;
    if (meets_edge(fleet)) {
        fleet->origin.y++;
        fleet->direction = -fleet->direction;
    } else {
        fleet->origin.x += fleet->direction;
    }
}

int fleet_front(const Fleet *fleet, int column)
{
    int rank = FLEET_ROWS - 1;
    while (rank >= 0 && !fleet_has(fleet, column, rank))
        rank--;
    return rank;
}

bool fleet_find(const Fleet *fleet, Point cell, int *column, int *rank)
{
    int across = cell.x - (fleet->origin.x - ALIEN_REACH);
    int down = cell.y - fleet->origin.y;
    if (across < 0 || down < 0 || across % ALIEN_SPACING > 2 * ALIEN_REACH)
        return false;
    *column = across / ALIEN_SPACING;
    *rank = down / ALIEN_HEIGHT;
    return *column < FLEET_COLUMNS && *rank < FLEET_ROWS && fleet_has(fleet, *column, *rank);
}

bool fleet_has_reached(const Fleet *fleet, int row)
{
    if (fleet_place(fleet, 0, FLEET_ROWS - 1).y < row)
        return false;
    for (int column = 0; column < FLEET_COLUMNS; column++) {
        int rank = fleet_front(fleet, column);
        if (rank >= 0 && fleet_place(fleet, column, rank).y >= row)
            return true;
    }
    return false;
}

bool fleet_has_landed(const Fleet *fleet)
{
    return fleet_has_reached(fleet, GUN_ROW);
}
