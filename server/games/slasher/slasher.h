/* Slasher's state, private to this folder. */
#pragma once

#include "common/rng.h"
#include "server/games/heading.h"

#include <stdlib.h>

enum {
    SLASHER_SEATS = 4,
    SLASHER_MAX_WIDTH = 100,
    SLASHER_MAX_HEIGHT = 60,
    SLASHER_MAX_CELLS = SLASHER_MAX_WIDTH * SLASHER_MAX_HEIGHT,
    SLASHER_MAX_PURSUERS = 12,
    SLASHER_MAX_KEYS = 4,
    SLASHER_MAX_LEVEL = 99,
    SLASHER_MAX_SCORE = 9999999,
    SLASHER_LIVES = 3,
    SLASHER_TRAIL = 4,
    SLASHER_SNITCH_SECONDS = 10,
    SLASHER_CATCHES_PER_LEVEL = 3,
};

enum { SAY_CATCH = 1, SAY_STOLEN, SAY_QUICK, SAY_HUNTED, SAY_HURT, SAY_LAST_LIFE };

/* The action that drops a mirror has that mirror's number. */
typedef enum { MIRROR_BACK, MIRROR_FORWARD, MIRROR_NONE, MIRROR_KINDS } Mirror;
enum { MIRROR_BITS = 2, MIRROR_MASK = 3, MIRRORS_PER_BYTE = 4 };

/* Anything that travels: its cell, and the Heading with which it will leave. */
typedef struct {
    uint8_t x, y, heading;
} Mover;

/* Sparks where something happened, for a second. */
typedef struct {
    uint8_t x, y;
    uint8_t ticks; /* left */
} Burst;

typedef struct {
    int score;
    uint16_t last_points;
    Mover at;
    Mover trail[SLASHER_TRAIL]; /* newest first */
    Burst caught, hurt;
    uint8_t lives;
    uint8_t shield; /* ticks for which it can't be hurt */
    uint8_t key_count;
    uint8_t keys[SLASHER_MAX_KEYS]; /* mirrors to drop, oldest first */
} Hero;

typedef struct {
    Mover at;
    Mover behind;    /* where its last move began */
    uint8_t warning; /* ticks until it appears; till then it is still and harmless */
    uint8_t rest;    /* ticks until it may turn on a hero again */
} Pursuer;

typedef struct {
    Rng rng;
    int tick, catches;
    Point snitch;
    int snitch_ticks;
    uint8_t width, height, speed, seats, classic;
    uint8_t pursuer_count;
    Cues cues;
    Hero heroes[SLASHER_SEATS];
    Pursuer pursuers[SLASHER_MAX_PURSUERS];
    /* Row by row, two bits a cell: the Mirror, stored so that zero is none. */
    uint8_t mirrors[SLASHER_MAX_CELLS / MIRRORS_PER_BYTE];
} SlasherState;

static inline Point mover_cell(Mover mover)
{
    return (Point){mover.x, mover.y};
}

static inline Mover mover_at(Point cell, Heading heading)
{
    return (Mover){(uint8_t)cell.x, (uint8_t)cell.y, (uint8_t)heading};
}

static inline int slasher_distance(Point a, Point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline int slasher_index(const SlasherState *game, Point cell)
{
    return cell.y * game->width + cell.x;
}

static inline Mirror slasher_mirror(const SlasherState *game, Point cell)
{
    unsigned index = slasher_index(game, cell);
    int bits = game->mirrors[index / MIRRORS_PER_BYTE] >> index % MIRRORS_PER_BYTE * MIRROR_BITS;
    return (Mirror)((bits & MIRROR_MASK) ^ MIRROR_NONE);
}

static inline int slasher_seat(const SlasherState *game, const Hero *hero)
{
    return (int)(hero - game->heroes);
}

static inline int slasher_level(const SlasherState *game)
{
    return min_int(1 + game->catches / SLASHER_CATCHES_PER_LEVEL, SLASHER_MAX_LEVEL);
}

/* How many ticks the snitch stays in one place. */
static inline int slasher_snitch_stay(const SlasherState *game)
{
    return SLASHER_SNITCH_SECONDS * game->speed;
}

/* What a catch on the next tick would score. */
static inline int slasher_prize(const SlasherState *game)
{
    enum { LEAST = 100, MOST = 1000 };
    return LEAST + (MOST - LEAST) * game->snitch_ticks / slasher_snitch_stay(game);
}

/* The mover in the next cell ahead or, at a wall, reversed in its own. */
static inline Mover slasher_target(const SlasherState *game, Mover mover)
{
    Point ahead = heading_step(mover_cell(mover), mover.heading);
    if (point_within(ahead, game->width, game->height))
        return mover_at(ahead, mover.heading);
    return mover_at(mover_cell(mover), heading_reverse(mover.heading));
}

static inline Mover slasher_deflect(Mover mover, Mirror mirror)
{
    /* What becomes of left, right, up and down. */
    static const uint8_t turns[MIRROR_KINDS][HEADING_COUNT] = {
        [MIRROR_BACK] = {HEADING_UP, HEADING_DOWN, HEADING_LEFT, HEADING_RIGHT},
        [MIRROR_FORWARD] = {HEADING_DOWN, HEADING_UP, HEADING_RIGHT, HEADING_LEFT},
        [MIRROR_NONE] = {HEADING_LEFT, HEADING_RIGHT, HEADING_UP, HEADING_DOWN},
    };
    mover.heading = turns[mirror][mover.heading];
    return mover;
}

static inline Mover slasher_advance(const SlasherState *game, Mover mover)
{
    Mover target = slasher_target(game, mover);
    return slasher_deflect(target, slasher_mirror(game, mover_cell(target)));
}

/* board.c */

void slasher_put_mirror(SlasherState *game, Point cell, Mirror mirror);
/* Fills `cells` with those that have a mirror, row by row, and returns how many. */
int slasher_list_mirrors(const SlasherState *game, Point cells[SLASHER_MAX_CELLS]);
Point slasher_random_cell(SlasherState *game);
/* The distance to the nearest living hero; more than any on the board if there is none. */
int slasher_clearance(const SlasherState *game, Point cell);

/* pursuers.c */

/* Does nothing once the board has all that it can take. */
void slasher_add_pursuer(SlasherState *game);
/* Follows the heroes' move: the pursuers make theirs, and hurt whom they touch. */
void slasher_move_pursuers(SlasherState *game);
/* Pursuers are slower than heroes at first, so there are ticks on which they stand. */
bool slasher_pursuers_move_on(const SlasherState *game, int tick);
/* Whether it has only just turned on a hero. */
bool slasher_is_charging(const SlasherState *game, const Pursuer *pursuer);

void slasher_draw(const SlasherState *game, Canvas *canvas);
void slasher_draw_ghost(const SlasherState *game, int seat, Canvas *canvas);
/* The title, over a picture that has been drawn. */
void slasher_draw_banner(Canvas *canvas);
/* The mirror that this seat should drop next, which is mostly none. */
Mirror slasher_choose_mirror(const SlasherState *game, int seat);
