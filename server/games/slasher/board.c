/* The arena: its mirrors, and the places in it. */
#include "server/games/slasher/slasher.h"

void slasher_put_mirror(SlasherState *game, Point cell, Mirror mirror)
{
    int index = slasher_index(game, cell);
    int shift = index % MIRRORS_PER_BYTE * MIRROR_BITS;
    uint8_t *byte = &game->mirrors[index / MIRRORS_PER_BYTE];
    *byte = (uint8_t)((*byte & ~(MIRROR_MASK << shift)) | (mirror ^ MIRROR_NONE) << shift);
}

/* Counts without a branch, which on a board strewn with mirrors would often be mispredicted. */
int slasher_list_mirrors(const SlasherState *game, Point cells[SLASHER_MAX_CELLS])
{
    int count = 0;
    for (int y = 0; y < game->height; y++) {
        for (int x = 0; x < game->width; x++) {
            cells[count] = (Point){x, y};
            count += slasher_mirror(game, cells[count]) != MIRROR_NONE;
        }
    }
    return count;
}

Point slasher_random_cell(SlasherState *game)
{
    int index = rng_below(&game->rng, game->width * game->height);
    return (Point){index % game->width, index / game->width};
}

int slasher_clearance(const SlasherState *game, Point cell)
{
    int least = game->width + game->height;
    for (int seat = 0; seat < game->seats; seat++)
        if (game->heroes[seat].lives > 0)
            least = min_int(least, slasher_distance(cell, mover_cell(game->heroes[seat].at)));
    return least;
}
