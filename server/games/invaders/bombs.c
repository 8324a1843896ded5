/* The aliens' bombs. Each slot holds one, and the first of each set is aimed. */
#include "server/games/invaders/invaders.h"

#include <stdlib.h>

enum { FIRST_SPEED = 26, SPEED_RISE = 3, TOP_SPEED = 65 };
enum { FIRST_WAIT = 24, WAIT_CHANGE = -3, LEAST_WAIT = 4 };
enum { NO_COLUMN = -1 };

int bombs_speed(int level)
{
    return invaders_scale(level, FIRST_SPEED, SPEED_RISE, TOP_SPEED);
}

/* An alien down among the bunkers holds its fire, since nobody could dodge it. */
static bool can_bomb(const Fleet *fleet, int column)
{
    int rank = fleet_front(fleet, column);
    return rank >= 0 && fleet_place(fleet, column, rank).y < BUNKER_ROW;
}

static int column_nearest(const Fleet *fleet, int x)
{
    int best = NO_COLUMN;
    int least = INVADERS_WIDTH;
    for (int column = 0; column < FLEET_COLUMNS; column++) {
        int distance = abs(fleet_place(fleet, column, 0).x - x);
        if (distance < least && can_bomb(fleet, column)) {
            best = column;
            least = distance;
        }
    }
    return best;
}

static int aim_anywhere(InvadersState *game)
{
    return fleet_place(&game->fleet, rng_below(&game->rng, FLEET_COLUMNS), 0).x;
}

static void drop(InvadersState *game, int slot)
{
    int x = slot % BOMB_SET == AIMED_BOMB ? ships_pick(game)->x : aim_anywhere(game);
    int column = column_nearest(&game->fleet, x);
    if (column == NO_COLUMN)
        return;
    Point from = fleet_place(&game->fleet, column, fleet_front(&game->fleet, column));
    from.x = clamp_int(x, from.x - 1, from.x + 1);
    from.y += ALIEN_HEIGHT - 1;
    game->bombs[slot] = (Missile){.at = from, .flying = true};
}

static void fall(InvadersState *game, Missile *bomb)
{
    bomb->effort += bombs_speed(game->wave.bomb_level);
    if (bomb->effort < FULL_EFFORT)
        return;
    bomb->effort -= FULL_EFFORT;
    bomb->flying = bomb->at.y < HULL_ROW;
    if (bomb->flying)
        bomb->at.y++;
    else
        hits_spark(game, bomb->at);
}

void bombs_step(InvadersState *game)
{
    for (int slot = 0; slot < MAX_BOMBS; slot++)
        if (game->bombs[slot].flying)
            fall(game, &game->bombs[slot]);
    if (--game->bomb_wait > 0)
        return;
    int wait = invaders_scale(game->wave.bomb_level, FIRST_WAIT, WAIT_CHANGE, LEAST_WAIT);
    wait = wait * BOMB_SET / game->wave.bombs;
    game->bomb_wait = rng_between(&game->rng, wait / 2, wait);
    int slot = rng_below(&game->rng, game->wave.bombs);
    if (!game->bombs[slot].flying)
        drop(game, slot);
}
