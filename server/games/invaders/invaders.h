/* Invaders' state, private to this folder. Places are cells of the canvas. A ship, an alien or the
 * saucer is placed by its middle column, and "reaches" so many columns to either side. */
#pragma once

#include "common/rng.h"
#include "server/games/game.h"

enum { INVADERS_LEFT, INVADERS_RIGHT, INVADERS_FIRE };
enum { INVADERS_HZ = 30, INVADERS_SEATS = 2, INVADERS_WIDTH = 80, INVADERS_HEIGHT = 21 };

/* Row 0 has the scores. A ship's gun stands on its hull. */
enum { SAUCER_ROW = 1, FLEET_ROW = 2, BUNKER_ROW = 17, GUN_ROW = 19, HULL_ROW = 20 };
enum { SHIP_REACH = 2, ALIEN_REACH = 2, SAUCER_REACH = 3 };
enum { FLEET_ROWS = 5, FLEET_COLUMNS = 9, ALIEN_SPACING = 7, ALIEN_HEIGHT = 2 };
enum { BUNKER_COUNT = 4, BUNKER_WIDTH = 8, BUNKER_HEIGHT = 2 };
enum { MAX_BOMBS = 3, AIMED_BOMB = 0, MAX_BLASTS = 8 };
enum { WRECK_TICKS = 45, SHIELD_TICKS = 60, BLAST_TICKS = 9, PRIZE_TICKS = 45 };
/* Slow things gather effort each tick, and move a cell once they have enough. */
enum { FULL_EFFORT = 100 };
enum {
    SAY_SAUCER = 1,
    SAY_EXTRA_SHIP,
    SAY_BOMBED,
    SAY_LAST_SHIP,
    SAY_CLOSING,
    SAY_LANDED,
    SAY_WAVE
};

typedef struct {
    Point at;
    int effort;
    uint8_t flying;
} Missile;

typedef struct {
    int x;
    int lives, score;
    int wreck_ticks, shield_ticks; /* left of exploding, and then of being safe */
    int reload_ticks;
    Missile shot;
} Ship;

typedef struct {
    Point origin;  /* the top left alien's place, whether or not it lives */
    int direction; /* -1 or 1 */
    int effort;
    int living;
    uint8_t columns[FLEET_COLUMNS]; /* a bit per living alien, from the top */
} Fleet;

typedef struct {
    int x;
    int direction; /* 0 while it is away */
    int wait;      /* ticks until it next comes */
    int prize, prize_ticks;
} Saucer;

typedef enum { BLAST_SPARK, BLAST_ALIEN } BlastKind;

typedef struct {
    Point at;
    uint8_t kind;
    uint8_t rank;  /* an alien's row in the fleet */
    uint8_t ticks; /* left; 0 for none */
} Blast;

typedef struct {
    Rng rng;
    int seats, level, tick;
    int rest_ticks; /* left before the next wave */
    int bomb_wait;
    int beat_at; /* the tick of the last of the fleet's steps that was a cue */
    Cues cues;
    Fleet fleet;
    Saucer saucer;
    Ship ships[INVADERS_SEATS];
    Missile bombs[MAX_BOMBS];
    Blast blasts[MAX_BLASTS];
    uint8_t bunkers[BUNKER_HEIGHT][INVADERS_WIDTH]; /* the quadrants left in each cell */
} InvadersState;

/* The number that is `first` at level 1, and changes with each level until it gets to `last`. */
static inline int invaders_scale(int level, int first, int change, int last)
{
    int value = first + (level - 1) * change;
    return change > 0 ? min_int(value, last) : max_int(value, last);
}

static inline bool ship_in_play(const Ship *ship)
{
    return ship->lives > 0 && ship->wreck_ticks == 0;
}

static inline int ship_seat(const InvadersState *game, const Ship *ship)
{
    return (int)(ship - game->ships);
}

static inline int ship_home(const InvadersState *game, int seat)
{
    return (2 * seat + 1) * INVADERS_WIDTH / (2 * game->seats);
}

static inline bool fleet_has(const Fleet *fleet, int column, int rank)
{
    return fleet->columns[column] >> rank & 1;
}

static inline int fleet_points(int rank)
{
    static const int points[FLEET_ROWS] = {30, 20, 20, 10, 10};
    return points[rank];
}

/* The middle of an alien's upper row. */
static inline Point fleet_place(const Fleet *fleet, int column, int rank)
{
    return (Point){fleet->origin.x + column * ALIEN_SPACING, fleet->origin.y + rank * ALIEN_HEIGHT};
}

void fleet_muster(Fleet *fleet, int level);
/* One tick: at most one cell, sideways or down. */
void fleet_march(Fleet *fleet, int level);
/* The rank of a column's lowest living alien, or -1. */
int fleet_front(const Fleet *fleet, int column);
/* Finds the living alien that covers a cell. */
bool fleet_find(const Fleet *fleet, Point cell, int *column, int *rank);
/* Whether an alien's upper row has come down to that row. */
bool fleet_has_reached(const Fleet *fleet, int row);
bool fleet_has_landed(const Fleet *fleet);

void bunkers_build(InvadersState *game);
bool bunkers_cover(const InvadersState *game, Point cell);
/* Takes a bite from a covered cell. `side` is the quadrants that face the blow. */
void bunkers_erode(InvadersState *game, Point cell, unsigned side);
/* Clears what the aliens stand on. */
void bunkers_trample(InvadersState *game);

/* One tick of bombs falling and being dropped. */
void bombs_step(InvadersState *game);
/* Effort a tick. */
int bombs_speed(int level);

/* Settles everything that touches. Call it after each kind of thing has moved. */
void hits_resolve(InvadersState *game);
void hits_spark(InvadersState *game, Point at);

void invaders_draw(const InvadersState *game, Canvas *canvas);
void invaders_draw_ghost(const InvadersState *game, int seat, Canvas *canvas);
/* What each kind of alien is worth, between the fleet and the bunkers. */
void invaders_draw_points(const InvadersState *game, Canvas *canvas);
void invaders_pilot(const InvadersState *game, int seat, SeatInput *input);
