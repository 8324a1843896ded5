/* The bunkers crumble by quarters of a cell. A cell stops things while any of it is left. */
#include "server/games/invaders/invaders.h"

#include "common/sprite.h"

enum { FIRST_BUNKER = 9, BUNKER_SPACING = 18 };

void bunkers_build(InvadersState *game)
{
    static const Sprite arch = {{
        "..############..",
        "################",
        "################",
        "####........####",
    }};
    for (int left = FIRST_BUNKER, i = 0; i < BUNKER_COUNT; i++, left += BUNKER_SPACING)
        for (int row = 0; row < BUNKER_HEIGHT; row++)
            for (int column = 0; column < BUNKER_WIDTH; column++)
                game->bunkers[row][left + column] = (uint8_t)sprite_quadrants(&arch, column, row);
}

bool bunkers_cover(const InvadersState *game, Point cell)
{
    int row = cell.y - BUNKER_ROW;
    return row >= 0 && row < BUNKER_HEIGHT && game->bunkers[row][cell.x];
}

/* No bunker touches the field's edge, so a covered cell has both its neighbours. */
void bunkers_erode(InvadersState *game, Point cell, unsigned side)
{
    uint8_t *struck = &game->bunkers[cell.y - BUNKER_ROW][cell.x];
    *struck = *struck & side ? (uint8_t)(*struck & ~side) : 0;
    struck[-1] &=
        (uint8_t) ~(rng_below(&game->rng, 2) ? QUADRANT_TOP_RIGHT : QUADRANT_BOTTOM_RIGHT);
    struck[1] &= (uint8_t) ~(rng_below(&game->rng, 2) ? QUADRANT_TOP_LEFT : QUADRANT_BOTTOM_LEFT);
}

void bunkers_trample(InvadersState *game)
{
    if (game->fleet.origin.y + FLEET_ROWS * ALIEN_HEIGHT <= BUNKER_ROW)
        return;
    int column;
    int rank;
    for (int row = 0; row < BUNKER_HEIGHT; row++)
        for (int x = 0; x < INVADERS_WIDTH; x++)
            if (game->bunkers[row][x] &&
                fleet_find(&game->fleet, (Point){x, BUNKER_ROW + row}, &column, &rank))
                game->bunkers[row][x] = 0;
}
