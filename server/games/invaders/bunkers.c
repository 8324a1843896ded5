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

void bunkers_trample_under(InvadersState *game, Point alien)
{
    int end = min_int(alien.y + ALIEN_HEIGHT - BUNKER_ROW, BUNKER_HEIGHT);
    for (int row = max_int(alien.y - BUNKER_ROW, 0); row < end; row++)
        for (int x = alien.x - ALIEN_REACH; x <= alien.x + ALIEN_REACH; x++)
            game->bunkers[row][x] = 0;
}

void bunkers_trample(InvadersState *game)
{
    const Fleet *fleet = &game->fleet;
    for (int rank = FLEET_ROWS - 1; rank >= 0; rank--) {
        if (fleet_place(fleet, 0, rank).y + ALIEN_HEIGHT <= BUNKER_ROW)
            return;
        for (int column = 0; column < FLEET_COLUMNS; column++)
            if (fleet_has(fleet, column, rank))
                bunkers_trample_under(game, fleet_place(fleet, column, rank));
    }
}
