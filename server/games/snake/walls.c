/* Walls on the board: a level's, and those that close in on a contest. Both are marked out a few
 * seconds before they are due, and neither ever lands on a snake. */
#include "server/games/snake/snake.h"

#include <stdlib.h>

/* A level's wall waits while the head is this near it, or is making straight for it from so far. */
enum { NEAR = 3, AHEAD = 7 };

/* Which of the closing walls' steps takes that row or column, from 1. */
static int step_across(int place, int size)
{
    int depth = min_int(place, size - 1 - place);
    return (2 * SNAKE_CLOSING_STEPS * (depth + 1) + size - 1) / size;
}

static int closing_wall_due(const SnakeState *game, Point square)
{
    int step = min_int(step_across(square.x, game->width), step_across(square.y, game->height));
    return game->ends_at - max_int(0, SNAKE_CLOSING_STEPS - step) * snake_warning_ticks(game);
}

static int level_wall_due(const SnakeState *game, Point square)
{
    for (const WallLine *line = game->level.lines;
         line < game->level.lines + game->level.line_count; line++)
        if (square.x >= line->left && square.x <= line->right && square.y >= line->top &&
            square.y <= line->bottom)
            return game->level.walls_due;
    return 0;
}

int snake_wall_due(const SnakeState *game, Point square)
{
    if (!game->walls_are_coming || snake_square(game, square) == SQUARE_WALL)
        return 0;
    int due = game->closes_in ? closing_wall_due(game, square) : level_wall_due(game, square);
    return due - game->tick <= snake_warning_ticks(game) ? due : 0;
}

static bool would_surprise(const SnakeState *game, const Snake *snake, Point square)
{
    Point gap = {square.x - snake->head.x, square.y - snake->head.y};
    if (game->wrap)
        gap = (Point){fixed_shortest(gap.x, game->width), fixed_shortest(gap.y, game->height)};
    int distance = abs(gap.x) + abs(gap.y);
    bool is_dead_ahead = fixed_dot(gap, heading_step((Point){0, 0}, snake->heading)) == distance;
    return distance <= (is_dead_ahead ? AHEAD : NEAR);
}

static bool must_wait(const SnakeState *game, Point square)
{
    return snake_square(game, square) >= SQUARE_SEGMENT ||
           (!game->closes_in && would_surprise(game, &game->snakes[0], square));
}

void snake_raise_walls(SnakeState *game)
{
    bool any_to_come = game->closes_in;
    if (!game->walls_are_coming)
        return;
    SNAKE_EACH_SQUARE (at, game) {
        int due = snake_wall_due(game, at);
        if (due == 0)
            continue;
        if (due > game->tick || must_wait(game, at)) {
            any_to_come = true;
            continue;
        }
        game->apples -= snake_square(game, at) == SQUARE_APPLE;
        game->squares[at.y][at.x] = SQUARE_WALL;
        game->wall_squares++;
        cues_add(&game->cues, CUE_MOVE, CUE_NOBODY);
    }
    game->walls_are_coming = any_to_come;
}

void snake_clear_walls(SnakeState *game)
{
    SNAKE_EACH_SQUARE (at, game)
        if (snake_square(game, at) == SQUARE_WALL)
            game->squares[at.y][at.x] = SQUARE_EMPTY;
    game->wall_squares = 0;
}
