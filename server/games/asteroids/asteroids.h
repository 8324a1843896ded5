/* The state of Asteroids, private to this folder. Lengths are in parts of a braille dot, speeds in
 * those a tick, and angles as in common/fixed.h. */
#pragma once

#include "common/fixed.h"
#include "common/rng.h"
#include "server/games/game.h"

enum { ASTEROIDS_HZ = 30, ASTEROIDS_SEATS = 4 };
enum { DOT = 256, SPACE_WIDTH = 156 * DOT, SPACE_HEIGHT = 76 * DOT };
enum { TURN_LEFT, TURN_RIGHT, THRUST, HYPERSPACE, FIRE }; /* the actions */
enum { MAX_WAVE_ROCKS = 11, MAX_ROCKS = 4 * MAX_WAVE_ROCKS, MAX_BLASTS = 8 };
enum { SHIP_SHOTS = 4, SAUCER_SHOTS = 2, SHOT_SPEED = 3 * DOT, SHOT_TICKS = 22 };
enum { SHIP_RADIUS = 5 * DOT / 2, SHOT_RADIUS = DOT / 2 };
enum { WRECK_TICKS = 45, JUMP_TICKS = 18, ARRIVAL_TICKS = 9, BLAST_TICKS = 12 };
enum { MOMENTS = 256, NEVER = INT32_MAX }; /* times of contact are in MOMENTS to the tick */
enum {
    SAY_ROCK = 1,
    SAY_RAMMED,
    SAY_SHOT_DOWN,
    SAY_BAD_JUMP,
    SAY_JUMP,
    SAY_SAUCER,
    SAY_SAUCER_DOWN,
    SAY_EXTRA_SHIP,
    SAY_WAVE
};

typedef struct {
    Point at, velocity;
    int radius;
} Body;

typedef enum {
    ROCK_LARGE,
    ROCK_MEDIUM,
    ROCK_SMALL,
    SAUCER_LARGE,
    SAUCER_SMALL,
    FOE_KINDS,
} FoeKind;

typedef struct {
    int radius, points;
    int speed; /* a rock's least, on the first level */
} FoeTraits;

extern const FoeTraits asteroids_foes[FOE_KINDS];

typedef struct {
    Body body;
    uint8_t kind;
    uint8_t shape; /* any number: it picks and turns the outline */
} Rock;

typedef struct {
    Body body;
    int ticks; /* left to fly; 0 for no shot */
} Shot;

typedef struct {
    Body body;
    Shot shots[SAUCER_SHOTS];
    int wait; /* ticks until the next one, counted while there is none */
    int age;
    uint8_t present, kind;
} Saucer;

typedef enum { SHIP_FLYING, SHIP_JUMPING, SHIP_WRECKED, SHIP_WAITING } ShipPhase;

typedef struct {
    Body body;
    Shot shots[SHIP_SHOTS];
    int score;
    int lives; /* counting the ship in play */
    int age;   /* ticks in this phase */
    int spin;  /* ticks that it has been turning: negative to the left */
    uint8_t phase, angle, thrusting, reload;
} Ship;

/* Where a rock or a saucer was destroyed. It is only for show. */
typedef struct {
    Point at;
    uint8_t ticks, kind; /* ticks left */
} Blast;

typedef struct {
    Rng rng;
    int seats, level, tick;
    int lull; /* ticks since the wave was cleared */
    int rock_count, next_blast;
    Cues cues;
    Ship ships[ASTEROIDS_SEATS];
    Saucer saucer;
    Rock rocks[MAX_ROCKS];
    Blast blasts[MAX_BLASTS];
} AsteroidsState;

static inline void asteroids_tell(AsteroidsState *game, CueKind kind, const Ship *ship, int phrase)
{
    cues_tell(&game->cues, kind, ship ? (int)(ship - game->ships) : CUE_NOBODY, CUE_NOBODY, phrase);
}

/* space.c: motion where everything wraps. */

void asteroids_drift(Body *body);
/* The shortest way from one place to another. */
Point asteroids_offset(Point from, Point to);
/* When two bodies first touch, if they hold their courses for `ticks`; or NEVER. */
int asteroids_contact(const Body *a, const Body *b, int ticks);
/* When a rock, the saucer or one of its shots first touches `body`; or NEVER. */
int asteroids_danger(const AsteroidsState *game, const Body *body, int ticks);
Point asteroids_random_place(AsteroidsState *game);
/* Fires `shot` from the first free place among `shots`, if there is one. */
bool asteroids_launch(Shot shots[], int count, Shot shot);

/* ship.c */

void asteroids_start_ship(AsteroidsState *game, int seat);
void asteroids_run_ship(AsteroidsState *game, int seat, const SeatInput *input);
void asteroids_wreck_ship(AsteroidsState *game, Ship *ship, int phrase);
/* The angle that a ship turns in the next tick, having turned for `ticks`. */
int asteroids_turn_rate(int ticks);
/* The shot that the ship would fire now. */
Shot asteroids_ship_shot(const Ship *ship);

/* foes.c */

void asteroids_start_wave(AsteroidsState *game);
/* Replaces a rock with its two halves, or with nothing. Other rocks may change places. */
void asteroids_split_rock(AsteroidsState *game, Rock *rock);
void asteroids_run_saucer(AsteroidsState *game);
/* Removes the saucer, if there is one, and starts the wait for the next. */
void asteroids_dismiss_saucer(AsteroidsState *game);

/* Settles every collision on the ways that things are about to go in this tick. */
void asteroids_collide(AsteroidsState *game);
void asteroids_draw(const AsteroidsState *game, Canvas *canvas);
void asteroids_draw_ghost(const AsteroidsState *game, int seat, Canvas *canvas);
void asteroids_pilot(const AsteroidsState *game, const Ship *ship, SeatInput *input);
