/* What there is to eat: apples, bonus fruit, and what is left of a snake. */
#include "server/games/snake/snake.h"

enum { APPLES_BETWEEN_FRUIT = 7 };

void snake_put_apple(SnakeState *game, Point square)
{
    game->squares[square.y][square.x] = SQUARE_APPLE;
    game->apples++;
}

static bool can_have_food(const SnakeState *game, Point square)
{
    return snake_square(game, square) == SQUARE_EMPTY && !snake_wall_is_coming(game, square);
}

/* Counts its way to the chosen square, since trying at random takes long on a crowded board. */
static bool choose_square(SnakeState *game, Point *square)
{
    int count = 0;
    SNAKE_EACH_SQUARE (at, game)
        count += can_have_food(game, at);
    int skip = count ? rng_below(&game->rng, count) : 0;
    SNAKE_EACH_SQUARE (at, game) {
        *square = at;
        if (can_have_food(game, at) && skip-- == 0)
            return true;
    }
    return false;
}

void snake_restock_apples(SnakeState *game)
{
    Point square;
    while (game->apples < game->apples_wanted && choose_square(game, &square))
        snake_put_apple(game, square);
}

void snake_run_fruit(SnakeState *game)
{
    Fruit *fruit = &game->fruit;
    int apples = snake_apples_eaten(&game->snakes[0]);
    if (snake_square(game, fruit->at) != SQUARE_FRUIT)
        fruit->moves_left = 0;
    if (fruit->moves_left > 0) {
        if (--fruit->moves_left == 0)
            game->squares[fruit->at.y][fruit->at.x] = SQUARE_EMPTY;
    } else if (snake_is_in_first_minute(game)) {
        fruit->due_at_apples = apples + APPLES_BETWEEN_FRUIT / 2;
    } else if (apples >= fruit->due_at_apples && choose_square(game, &fruit->at)) {
        game->squares[fruit->at.y][fruit->at.x] = SQUARE_FRUIT;
        fruit->moves_left = snake_fruit_moves(game);
        fruit->due_at_apples = apples + APPLES_BETWEEN_FRUIT;
        cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_FRUIT);
    }
}

void snake_turn_wrecks_to_food(SnakeState *game)
{
    for (int seat = 0; seat < game->seats; seat++) {
        Snake *snake = &game->snakes[seat];
        while (!snake->alive && snake->length > 1) {
            Point square = snake->tail;
            snake_drop_tail(game, snake);
            snake_put_apple(game, square);
            cues_add(&game->cues, CUE_APPEAR, seat);
        }
    }
}
