/* Walls on the board: a level's, and those that close in on a contest. Both are marked out a few
 * seconds before they are due, and neither ever lands on a snake. */
#include "server/games/snake/snake.h"

#include "common/fixed.h"

#include <stdlib.h>

/* A level's wall waits while the head is this near it, or is making straight for it from so far. */
enum { NEAR = 3, AHEAD = 7 };

static bool has_square(WallLine line, Point square)
{
    return square.x >= line.left && square.x <= line.right && square.y >= line.top &&
           square.y <= line.bottom;
}

static bool is_in_margin(const SnakeState *game, Point margin, Point square)
{
    return !point_within(fixed_subtract(square, margin), game->width - 2 * margin.x,
                         game->height - 2 * margin.y);
}

int snake_wall_due(const SnakeState *game, Point square)
{
    if (!game->walls_are_coming || snake_square(game, square) == SQUARE_WALL)
        return 0;
    if (is_in_margin(game, game->closed, square))
        return game->walls_due - snake_warning_ticks(game);
    bool is_marked = is_in_margin(game, game->marked, square);
    for (int i = 0; i < game->level.line_count && !is_marked; i++)
        is_marked = has_square(game->level.lines[i], square);
    return is_marked ? game->walls_due : 0;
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

/* Both corners are included. Returns whether any square has to wait. */
static bool raise_between(SnakeState *game, Point from, Point to)
{
    bool any_waits = false;
    for (Point at = from; at.y <= to.y; at.y++) {
        for (at.x = from.x; at.x <= to.x; at.x++) {
            if (snake_square(game, at) == SQUARE_WALL)
                continue;
            if (must_wait(game, at)) {
                any_waits = true;
                continue;
            }
            game->apples -= snake_square(game, at) == SQUARE_APPLE;
            game->squares[at.y][at.x] = SQUARE_WALL;
            game->wall_squares++;
            cues_add(&game->cues, CUE_MOVE, CUE_NOBODY);
        }
    }
    return any_waits;
}

static void raise_levels_walls(SnakeState *game)
{
    game->walls_are_coming = false;
    for (int i = 0; i < game->level.line_count; i++) {
        WallLine line = game->level.lines[i];
        if (raise_between(game, (Point){line.left, line.top}, (Point){line.right, line.bottom}))
            game->walls_are_coming = true;
    }
}

/* The last step leaves nothing. */
static Point margin_after(const SnakeState *game, int steps)
{
    Point size = {game->width, game->height};
    return steps < SNAKE_CLOSING_STEPS ? fixed_scale(size, steps, 2 * SNAKE_CLOSING_STEPS) : size;
}

static void close_in(SnakeState *game)
{
    int warning = snake_warning_ticks(game);
    int steps_left = (game->ends_at - game->tick + warning - 1) / warning;
    game->walls_due = game->ends_at - (steps_left - 1) * warning;
    game->closed = margin_after(game, SNAKE_CLOSING_STEPS - steps_left);
    game->marked = margin_after(game, SNAKE_CLOSING_STEPS - steps_left + 1);
    Point last = {game->width - 1, game->height - 1};
    raise_between(game, (Point){0, 0}, (Point){last.x, game->closed.y - 1});
    raise_between(game, (Point){0, game->height - game->closed.y}, last);
    raise_between(game, (Point){0, 0}, (Point){game->closed.x - 1, last.y});
    raise_between(game, (Point){game->width - game->closed.x, 0}, last);
}

void snake_raise_walls(SnakeState *game)
{
    if (game->walls_are_coming && game->closes_in)
        close_in(game);
    else if (game->walls_are_coming && game->tick >= game->walls_due)
        raise_levels_walls(game);
}

void snake_clear_walls(SnakeState *game)
{
    SNAKE_EACH_SQUARE (at, game)
        if (snake_square(game, at) == SQUARE_WALL)
            game->squares[at.y][at.x] = SQUARE_EMPTY;
    game->wall_squares = 0;
}
