/* Snake's state, private to this folder. */
#pragma once

#include "common/rng.h"
#include "server/games/contest.h"
#include "server/games/heading.h"

enum { SNAKE_MAX_WIDTH = 100, SNAKE_MAX_HEIGHT = 60, SNAKE_MAX_TURNS = 3 };
enum { SNAKE_EFFECT_TICKS = 6, SNAKE_MAX_WALL_LINES = 12, SNAKE_CLOSING_STEPS = 8 };
enum { SNAKE_FEW_SEATS = 4, SNAKE_MINUTE = 60 };
enum {
    SAY_WALL = 1,
    SAY_ITSELF,
    SAY_HEAD_ON,
    SAY_CUT_OFF,
    SAY_WRECK,
    SAY_ESCAPE,
    SAY_APPLES,
    SAY_LEVEL,
    SAY_FRUIT,
    SAY_FRUIT_EATEN,
    SAY_CLOSING
};

/* A segment's square is SQUARE_SEGMENT plus the Heading to the next segment towards the head. So
 * the board holds the bodies, and a move touches only their two ends. From there up, squares block.
 */
enum {
    SQUARE_EMPTY,
    SQUARE_APPLE,
    SQUARE_FRUIT,
    SQUARE_SEGMENT,
    SQUARE_WALL = SQUARE_SEGMENT + HEADING_COUNT
};

typedef struct {
    Point head, tail;
    int length;
    int score;
    int bonus;     /* the part of its score that came from fruit */
    int scored_at; /* the tick of its last apple */
    int died_at;
    int moves;            /* counts the segments ever laid */
    Point effect_at;      /* where it last ate, or crashed */
    uint8_t effect_ticks; /* left for showing that */
    uint8_t effect_points;
    uint8_t alive;
    uint8_t heading;
    uint8_t waited; /* moves for which it has held back from a crash */
    uint8_t turn_count;
    uint8_t turns[SNAKE_MAX_TURNS]; /* oldest first */
} Snake;

/* Both ends are included. */
typedef struct {
    uint8_t left, top, right, bottom;
} WallLine;

typedef struct {
    int number; /* 0 in a game without levels */
    int began_at_apples;
    int shed;             /* segments, at all the changes of level so far */
    unsigned layouts_had; /* a bit for each */
    uint8_t layout, line_count;
    WallLine lines[SNAKE_MAX_WALL_LINES];
} Level;

typedef struct {
    Point at;
    int moves_left; /* 0 while there is none */
    int due_at_apples;
} Fruit;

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

    /* These are 0 before rules 3, and in a classic game. */
    Level level; /* for a lone snake, as is the fruit */
    Fruit fruit;
    uint8_t closes_in; /* a contest: its walls meet at `ends_at`, and its dead become food */
    uint8_t walls_are_coming;
    int walls_due;        /* the tick for those that are marked out */
    Point closed, marked; /* how far the closing walls have come from the sides, and will next */
    int wall_squares;

    Cues cues;
    Snake snakes[GAME_MAX_SEATS];
    uint8_t squares[SNAKE_MAX_HEIGHT][SNAKE_MAX_WIDTH];
} SnakeState;

/* Row by row. */
#define SNAKE_EACH_SQUARE(at, game)                                                                \
    for (Point at = {0, 0}; (at).y < (game)->height;                                               \
         (at) = (at).x + 1 < (game)->width ? (Point){(at).x + 1, (at).y} : (Point){0, (at).y + 1})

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

static inline int snake_apples_eaten(const Snake *snake)
{
    return snake->score - snake->bonus;
}

static inline bool snake_board_is_full(const SnakeState *game)
{
    int taken = game->wall_squares;
    for (int seat = 0; seat < game->seats; seat++)
        taken += game->snakes[seat].length;
    return taken == game->width * game->height;
}

/* It has no levels and no fruit. */
static inline bool snake_is_in_first_minute(const SnakeState *game)
{
    return game->tick <= SNAKE_MINUTE * game->hz;
}

/* A fruit lasts long enough to cross the board from corner to corner. */
static inline int snake_fruit_moves(const SnakeState *game)
{
    return game->width + game->height;
}

static inline int snake_fruit_points(const SnakeState *game)
{
    enum { AT_FIRST = 5 };
    int moves = snake_fruit_moves(game);
    return (AT_FIRST * game->fruit.moves_left + moves - 1) / moves;
}

/* For how long a wall is marked out before it is due: three and a half seconds. */
static inline int snake_warning_ticks(const SnakeState *game)
{
    return 7 * game->hz / 2;
}

/* How many ticks a move takes while the pace is `rising`. */
static inline int snake_ticks_per_move(const SnakeState *game)
{
    static const int faster_from[] = {10, 20, 35, 60}; /* apples, less what was shed */
    enum { FIRST_TICKS = 9 };
    int best = 0;
    for (int seat = 0; seat < game->seats; seat++)
        best = max_int(best, snake_apples_eaten(&game->snakes[seat]) - game->level.shed);
    int ticks = FIRST_TICKS;
    for (int i = 0; i < COUNT_OF(faster_from); i++)
        ticks -= best >= faster_from[i];
    return ticks;
}

/* move.c */

/* Moves every living snake one square along its heading, all at once. One that would crash stays
 * where it is, for as long as its grace lasts. */
void snake_move_all(SnakeState *game);
/* Lays a new head on `to`, the next square along the snake's heading. */
void snake_extend(SnakeState *game, Snake *snake, Point to);
void snake_drop_tail(SnakeState *game, Snake *snake);

/* food.c */

void snake_put_apple(SnakeState *game, Point square);
void snake_restock_apples(SnakeState *game);
/* After each move: the fruit comes, loses its worth, and goes. */
void snake_run_fruit(SnakeState *game);
/* A dead snake keeps only its head. */
void snake_turn_wrecks_to_food(SnakeState *game);

/* walls.c and levels.c */

/* The tick at which a square that is marked out is due to be a wall, which may be past; or 0. */
int snake_wall_due(const SnakeState *game, Point square);
/* After each move: those that are due go up, unless a snake is in the way. */
void snake_raise_walls(SnakeState *game);
void snake_clear_walls(SnakeState *game);
/* After each move: the next level begins, if this one is done. */
void snake_run_levels(SnakeState *game);

static inline bool snake_wall_is_coming(const SnakeState *game, Point square)
{
    return game->walls_are_coming && snake_wall_due(game, square);
}

/* contest.c */

enum { SNAKE_BY_OUTLIVING, SNAKE_BY_SCORE, SNAKE_BY_SPEED }; /* a verdict's `merit` */

void snake_start_contest(SnakeState *game);
/* After each move: the end comes nearer once a snake is out. */
void snake_run_contest(SnakeState *game);
bool snake_contest_is_over(const SnakeState *game);
/* Before rules 3, it may name nobody. */
ContestVerdict snake_verdict(const SnakeState *game);
/* Sets the status and the winner, if the contest is over. */
void snake_judge_contest(const SnakeState *game, GameOutcome *outcome);

/* draw.c and describe.c */

void snake_draw(const SnakeState *game, Canvas *canvas);
void snake_draw_ghost(const SnakeState *game, int seat, Canvas *canvas);
void snake_describe(const void *state, cJSON *fields);
void snake_describe_2(const void *state, cJSON *fields);
void snake_describe_3(const void *state, cJSON *fields);
