/* Snake's state, private to this folder. */
#pragma once

#include "common/rng.h"
#include "server/games/heading.h"

enum { SNAKE_MAX_WIDTH = 100, SNAKE_MAX_HEIGHT = 60, SNAKE_MAX_TURNS = 3 };
enum { SNAKE_EFFECT_TICKS = 6 };
enum { SAY_WALL = 1, SAY_ITSELF, SAY_HEAD_ON, SAY_CUT_OFF, SAY_WRECK, SAY_ESCAPE, SAY_APPLES };

/* A segment's square is SQUARE_SEGMENT plus the Heading to the next segment towards the head. So
 * the board holds the bodies, and a move touches only their two ends. */
enum { SQUARE_EMPTY, SQUARE_APPLE, SQUARE_SEGMENT };

typedef struct {
    Point head, tail;
    int length;
    int score;
    int scored_at; /* the tick of its last apple */
    int died_at;
    int moves;            /* counts the segments ever laid */
    Point effect_at;      /* where it last ate, or crashed */
    uint8_t effect_ticks; /* left for showing that */
    uint8_t alive;
    uint8_t heading;
    uint8_t waited; /* moves for which it has held back from a crash */
    uint8_t turn_count;
    uint8_t turns[SNAKE_MAX_TURNS]; /* oldest first */
} Snake;

typedef struct {
    Rng rng;
    int width, height, seats;
    int apples, apples_wanted;
    int tick, hz;
    uint8_t wrap, classic;

    /* These four are 0 under rules 1, and in a classic game. */
    uint8_t rising;    /* a move takes several ticks, and fewer as the best score grows */
    uint8_t grace;     /* moves for which a snake holds back from a crash */
    int ticks_to_move; /* while `rising` */
    int ends_at;       /* the tick at which a contest's time is up */

    Cues cues;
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

/* The way that its last move went, which a turn since then doesn't change. */
static inline Heading snake_last_move(const SnakeState *game, const Snake *snake)
{
    return (Heading)(snake_square(game, snake->head) - SQUARE_SEGMENT);
}

/* How many ticks a move takes while the pace is `rising`. */
static inline int snake_ticks_per_move(const SnakeState *game)
{
    static const int faster_from[] = {10, 20, 35, 60}; /* apples */
    enum { FIRST_TICKS = 9 };
    int best = 0;
    for (int seat = 0; seat < game->seats; seat++)
        best = max_int(best, game->snakes[seat].score);
    int ticks = FIRST_TICKS;
    for (int i = 0; i < COUNT_OF(faster_from); i++)
        ticks -= best >= faster_from[i];
    return ticks;
}

/* A contest's clock starts, and is cut short once a snake is out. */
void snake_start_clock(SnakeState *game);
void snake_hurry_clock(SnakeState *game);
/* Sets the status and the winner, if the contest is over. */
void snake_judge_contest(const SnakeState *game, bool board_full, GameOutcome *outcome);

/* Moves every living snake one square along its heading, all at once. One that would crash stays
 * where it is, for as long as its grace lasts. */
void snake_move_all(SnakeState *game);
void snake_draw(const SnakeState *game, Canvas *canvas);
void snake_draw_ghost(const SnakeState *game, int seat, Canvas *canvas);
/* Lays a new head on `to`, the next square along the snake's heading. */
void snake_extend(SnakeState *game, Snake *snake, Point to);
