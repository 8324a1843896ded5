/* Snake's state, private to this folder. */
#pragma once

#include "common/rng.h"
#include "server/games/heading.h"

enum { SNAKE_MAX_WIDTH = 100, SNAKE_MAX_HEIGHT = 60, SNAKE_MAX_TURNS = 3 };
enum { SNAKE_EFFECT_TICKS = 6 };

/* A segment's square is SQUARE_SEGMENT plus the Heading to the next segment towards the head. So
 * the board holds the bodies, and a move touches only their two ends. */
enum { SQUARE_EMPTY, SQUARE_APPLE, SQUARE_SEGMENT };

typedef struct {
    Point head, tail;
    int length;
    int score;
    int moves;            /* counts the segments ever laid */
    Point effect_at;      /* where it last ate, or crashed */
    uint8_t effect_ticks; /* left for showing that */
    uint8_t alive;
    uint8_t heading;
    uint8_t turn_count;
    uint8_t turns[SNAKE_MAX_TURNS]; /* oldest first */
} Snake;

typedef struct {
    Rng rng;
    int width, height, seats;
    int apples, apples_wanted;
    uint8_t wrap, classic;
    Snake snakes[GAME_MAX_SEATS];
    uint8_t squares[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH];
} SnakeState;

static inline int snake_square(const SnakeState *game, Point at)
{
    return game->squares[at.y][at.x];
}

/* The next square that way. It is off the board where there is a wall. */
static inline Point snake_neighbour(const SnakeState *game, Point from, Heading heading)
{
    Point to = heading_step(from, heading);
    if (!game->wrap || point_within(to, game->width, game->height))
        return to;
    return (Point){wrap_int(to.x, game->width), wrap_int(to.y, game->height)};
}

static inline Point snake_towards_head(const SnakeState *game, Point segment)
{
    return snake_neighbour(game, segment, (Heading)(snake_square(game, segment) - SQUARE_SEGMENT));
}

/* Moves every living snake one square along its heading, all at once. */
void snake_move_all(SnakeState *game);
void snake_draw(const SnakeState *game, Canvas *canvas);
/* Lays a new head on `to`, the next square along the snake's heading. */
void snake_extend(SnakeState *game, Snake *snake, Point to);
