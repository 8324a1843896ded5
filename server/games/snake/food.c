/* What there is to eat: apples, bonus fruit, and what is left of a snake. */
#include "server/games/snake/snake.h"

enum { APPLES_BETWEEN_FRUIT = 7 };

void snake_put_apple(SnakeState *game, Point square)
{
    game->squares[square.y][square.x] = SQUARE_APPLE;
    game->apples++;
}

/* Where food can land, row by row. Trying at random would take long on a crowded board. */
typedef struct {
    int count;
    uint16_t list[SNAKE_MAX_HEIGHT * SNAKE_MAX_WIDTH];
} FreeSquares;

static void find_free_squares(const SnakeState *game, FreeSquares *squares)
{
    squares->count = 0;
    SNAKE_EACH_SQUARE (at, game)
        if (snake_square(game, at) == SQUARE_EMPTY && !snake_wall_is_coming(game, at))
            squares->list[squares->count++] = (uint16_t)(at.y * game->width + at.x);
}

static Point take_any(SnakeState *game, FreeSquares *squares)
{
    int chosen = rng_below(&game->rng, squares->count--);
    uint16_t *at = squares->list + chosen;
    Point square = {*at % game->width, *at / game->width};
    memmove(at, at + 1, (squares->count - chosen) * sizeof *at);
    return square;
}

void snake_restock_apples(SnakeState *game)
{
    FreeSquares squares;
    if (game->apples >= game->apples_wanted)
        return;
    find_free_squares(game, &squares);
    while (game->apples < game->apples_wanted && squares.count > 0)
        snake_put_apple(game, take_any(game, &squares));
}

static void put_fruit(SnakeState *game, int apples_eaten)
{
    FreeSquares squares;
    find_free_squares(game, &squares);
    if (squares.count == 0)
        return;
    Point at = take_any(game, &squares);
    game->squares[at.y][at.x] = SQUARE_FRUIT;
    game->fruit = (Fruit){at, snake_fruit_moves(game), apples_eaten + APPLES_BETWEEN_FRUIT};
    cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_FRUIT);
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
    } else if (apples >= fruit->due_at_apples) {
        put_fruit(game, apples);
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
