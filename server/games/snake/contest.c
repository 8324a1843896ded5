/* Who wins among several snakes, and when. */
#include "server/games/snake/snake.h"

enum { CONTEST_SECONDS = 90, SECONDS_ONCE_ONE_IS_OUT = 15 };

void snake_start_clock(SnakeState *game)
{
    game->ends_at = CONTEST_SECONDS * game->hz;
}

void snake_hurry_clock(SnakeState *game)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (!game->snakes[seat].alive)
            game->ends_at = min_int(game->ends_at, game->tick + SECONDS_ONCE_ONE_IS_OUT * game->hz);
}

/* Above 0 if `a` beats `b`. Without a clock, only living and scoring count. */
static int compare(const SnakeState *game, const Snake *a, const Snake *b)
{
    if (a->alive != b->alive)
        return a->alive - b->alive;
    if (a->died_at != b->died_at)
        return a->died_at - b->died_at;
    if (a->score != b->score || !game->ends_at)
        return a->score - b->score;
    return b->scored_at - a->scored_at;
}

/* The snake that beats all the others, if one does. */
static int leader(const SnakeState *game)
{
    for (int seat = 0; seat < game->seats; seat++) {
        int beaten = 0;
        for (int other = 0; other < game->seats; other++)
            beaten += compare(game, &game->snakes[seat], &game->snakes[other]) > 0;
        if (beaten == game->seats - 1)
            return seat;
    }
    return GAME_NO_WINNER;
}

void snake_judge_contest(const SnakeState *game, bool board_full, GameOutcome *outcome)
{
    int living = 0;
    for (int seat = 0; seat < game->seats; seat++)
        living += game->snakes[seat].alive;
    bool time_up = game->ends_at && game->tick >= game->ends_at;
    if (living > 1 && !board_full && !time_up)
        return;
    outcome->winner = living > 0 || game->ends_at ? leader(game) : GAME_NO_WINNER;
    bool won = outcome->winner != GAME_NO_WINNER || (living > 0 && board_full);
    outcome->status = won ? GAME_WON : GAME_LOST;
}
