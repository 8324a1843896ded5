/* Who wins among several snakes, and when. */
#include "server/games/snake/snake.h"

/* For a contest with a clock. The closing walls take its place under rules 3. */
enum { CONTEST_SECONDS = 90, SECONDS_ONCE_ONE_IS_OUT = 15 };

static int closing_ticks(const SnakeState *game)
{
    return SNAKE_CLOSING_STEPS * snake_warning_ticks(game);
}

void snake_start_contest(SnakeState *game)
{
    game->ends_at = game->closes_in ? SNAKE_MINUTE * game->hz + closing_ticks(game)
                                    : CONTEST_SECONDS * game->hz;
}

static int count_living(const SnakeState *game)
{
    int living = 0;
    for (int seat = 0; seat < game->seats; seat++)
        living += game->snakes[seat].alive;
    return living;
}

bool snake_contest_is_over(const SnakeState *game)
{
    return count_living(game) <= 1 || snake_board_is_full(game) ||
           (game->ends_at && game->tick >= game->ends_at);
}

void snake_run_contest(SnakeState *game)
{
    int wait = game->closes_in ? closing_ticks(game) : SECONDS_ONCE_ONE_IS_OUT * game->hz;
    if (count_living(game) < game->seats)
        game->ends_at = min_int(game->ends_at, game->tick + wait);
    if (!game->closes_in || snake_contest_is_over(game))
        return;
    snake_turn_wrecks_to_food(game);
    if (game->walls_are_coming || game->ends_at - game->tick > closing_ticks(game))
        return;
    game->walls_are_coming = true;
    cues_tell(&game->cues, CUE_DANGER, CUE_NOBODY, CUE_NOBODY, SAY_CLOSING);
}

/* Without an end in time, as under rules 1, it doesn't count who scored first. */
ContestVerdict snake_verdict(const SnakeState *game)
{
    ContestStanding standings[GAME_MAX_SEATS];
    for (int seat = 0; seat < game->seats; seat++) {
        const Snake *snake = &game->snakes[seat];
        standings[seat] =
            (ContestStanding){{[SNAKE_BY_OUTLIVING] = snake->alive ? INT32_MAX : snake->died_at,
                               [SNAKE_BY_SCORE] = snake->score,
                               [SNAKE_BY_SPEED] = game->ends_at ? -snake->scored_at : 0}};
    }
    ContestVerdict verdict = contest_judge(standings, game->seats, game->rng.state);
    bool is_draw = (verdict.by_lot && !game->closes_in) || (!game->ends_at && !count_living(game));
    return is_draw ? (ContestVerdict){GAME_NO_WINNER, .by_lot = false} : verdict;
}

void snake_judge_contest(const SnakeState *game, GameOutcome *outcome)
{
    outcome->ends_at = game->ends_at;
    if (!snake_contest_is_over(game))
        return;
    ContestVerdict verdict = snake_verdict(game);
    if (verdict.winner != GAME_NO_WINNER)
        contest_declare(outcome, verdict);
    else
        outcome->status = count_living(game) && snake_board_is_full(game) ? GAME_WON : GAME_LOST;
}
