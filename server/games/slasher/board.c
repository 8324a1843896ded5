/* The arena: its walls and mirrors, and how they turn whatever travels through it. */
#include "server/games/slasher/slasher.h"

Mover slasher_target(const SlasherState *game, Mover mover)
{
    Point ahead = heading_step(mover_cell(mover), mover.heading);
    if (point_within(ahead, game->width, game->height))
        return mover_at(ahead, mover.heading);
    return mover_at(mover_cell(mover), heading_reverse(mover.heading));
}

Mover slasher_deflect(Mover mover, Mirror mirror)
{
    /* What becomes of left, right, up and down. */
    static const uint8_t turns[MIRROR_KINDS][HEADING_COUNT] = {
        [MIRROR_BACK] = {HEADING_UP, HEADING_DOWN, HEADING_LEFT, HEADING_RIGHT},
        [MIRROR_FORWARD] = {HEADING_DOWN, HEADING_UP, HEADING_RIGHT, HEADING_LEFT},
        [MIRROR_NONE] = {HEADING_LEFT, HEADING_RIGHT, HEADING_UP, HEADING_DOWN},
    };
    mover.heading = turns[mirror][mover.heading];
    return mover;
}

Mover slasher_advance(const SlasherState *game, Mover mover)
{
    Mover target = slasher_target(game, mover);
    return slasher_deflect(target, slasher_mirror(game, mover_cell(target)));
}

void slasher_put_mirror(SlasherState *game, Point cell, Mirror mirror)
{
    int index = slasher_index(game, cell);
    int shift = index % MIRRORS_PER_BYTE * MIRROR_BITS;
    uint8_t *byte = &game->mirrors[index / MIRRORS_PER_BYTE];
    *byte = (uint8_t)((*byte & ~(MIRROR_MASK << shift)) | (mirror ^ MIRROR_NONE) << shift);
}

bool slasher_next_mirror(const SlasherState *game, int *index, Point *cell)
{
    for (int at = *index; at < game->width * game->height;) {
        int place = at % MIRRORS_PER_BYTE;
        int bits = game->mirrors[at / MIRRORS_PER_BYTE] >> place * MIRROR_BITS;
        if (bits & MIRROR_MASK) {
            *cell = (Point){at % game->width, at / game->width};
            *index = at + 1;
            return true;
        }
        at += bits ? 1 : MIRRORS_PER_BYTE - place;
    }
    return false;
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
