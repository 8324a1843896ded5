/* Invaders' state, private to this folder. Places are cells of the canvas. Whatever is wider
 * than a cell is placed by its middle column, and "reaches" so many columns to either side. */
#pragma once

#include "common/rng.h"
#include "server/games/game.h"

enum { INVADERS_LEFT, INVADERS_RIGHT, INVADERS_FIRE };
enum { INVADERS_HZ = 30, INVADERS_SEATS = 4, INVADERS_WIDTH = 80, INVADERS_HEIGHT = 21 };

/* Row 0 has the scores. A ship's gun stands on its hull. */
enum { SAUCER_ROW = 1, FLEET_ROW = 2, BUNKER_ROW = 17, GUN_ROW = 19, HULL_ROW = 20 };
enum { SHIP_REACH = 2, ALIEN_REACH = 2, SAUCER_REACH = 3, MOTHERSHIP_REACH = 7, PICKUP_REACH = 4 };
enum { FLEET_ROWS = 5, FLEET_COLUMNS = 9, ALIEN_SPACING = 7, ALIEN_HEIGHT = 2 };
enum { BUNKER_COUNT = 4, BUNKER_WIDTH = 8, BUNKER_HEIGHT = 2 };
/* The fleet's bombs come in sets, each with one that is aimed. The mothership's have the last. */
enum { BOMB_SET = 3, AIMED_BOMB = 0, FLEET_BOMBS = 2 * BOMB_SET, MAX_BOMBS = 3 * BOMB_SET };
enum { MAX_SHOTS = 9, MAX_DIVERS = 4, MAX_PICKUPS = 4, MAX_BLASTS = 8 };
enum { WRECK_TICKS = 45, SHIELD_TICKS = 60, BLAST_TICKS = 9, PRIZE_TICKS = 45 };
enum { REST_TICKS = 2 * INVADERS_HZ, POWER_TICKS = 10 * INVADERS_HZ };
enum { START_LIVES = 3, DIVER_POINTS = 50, MOTHERSHIP_POINTS = 200 };
/* Slow things gather effort each tick, and move a cell once they have enough. */
enum { FULL_EFFORT = 100 };
enum {
    SAY_SAUCER = 1,
    SAY_EXTRA_SHIP,
    SAY_BOMBED,
    SAY_LAST_SHIP,
    SAY_CLOSING,
    SAY_LANDED,
    SAY_WAVE,
    SAY_DIVE,
    SAY_DIVED_ON,
    SAY_DIVER_SHOT,
    SAY_MOTHERSHIP,
    SAY_MOTHERSHIP_DOWN,
    SAY_ARMOUR,
    SAY_NO_BUNKERS,
    SAY_PICKUP,
    SAY_TRIPLE,
    SAY_SHIELD,
    SAY_RAPID,
    SAY_SHIELD_SPENT,
    SAY_REPAIRED,
};

typedef enum { PICKUP_SHIELD, PICKUP_TRIPLE, PICKUP_RAPID, PICKUP_KINDS } PickupKind;
enum { NEWS_REPAIR = PICKUP_KINDS };

/* What a wave is made of. */
typedef struct {
    int formation;
    int armour;     /* how many aliens at the front of each column have it */
    int divers;     /* at once */
    int bombs;      /* at once, from the fleet */
    int bomb_level; /* the level whose bombs it has: how fast they fall, and how often */
    int mothership; /* its health, or 0 */
    int haste;      /* effort a tick that the fleet has beyond what its level gives */
    int bunkers;    /* whether there are any */
} WavePlan;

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
    int back_ticks;         /* left of waiting, with no lives, to come back */
    unsigned gear;          /* a bit for each PickupKind that it has */
    int power_ticks;        /* left of both TRIPLE and RAPID */
    int news, news_x;       /* what it last gained, and where: a PickupKind or NEWS_REPAIR */
    int news_ticks;         /* left of saying so */
    Point shots[MAX_SHOTS]; /* in row 0 unless they fly */
} Ship;

typedef struct {
    Point origin;  /* the top left alien's place, whether or not it lives */
    int direction; /* -1 or 1 */
    int effort, haste;
    int living;
    uint8_t columns[FLEET_COLUMNS]; /* a bit per living alien, from the top */
    uint8_t armour[FLEET_COLUMNS];  /* likewise, for those that take a second shot */
} Fleet;

/* An alien that has left the fleet. Its whole path is settled from then on. */
typedef struct {
    Point at;
    int first_row;
    int target; /* the column in which it will crash */
    int ticks;  /* left until then; 0 for no diver */
} Diver;

typedef struct {
    Point at;      /* the middle of its upper row */
    int direction; /* -1 or 1 */
    int health;    /* 0 while there is none */
    int salvo_wait;
    int prize_ticks;
} Mothership;

typedef struct {
    Point at;
    int kind;
    int ticks; /* left; 0 for none */
} Pickup;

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
    int varied;     /* whether waves differ and leave pickups, as from rules 2 */
    int out_ticks;  /* how long a ship with no lives stays out; 0 for good */
    int rest_ticks; /* left before the next wave */
    int wave_at;    /* the tick at which this one came */
    int bomb_wait, dive_wait;
    int kills;   /* that count towards pickups */
    int beat_at; /* the tick of the last of the fleet's steps that was a cue */
    Cues cues;
    WavePlan wave; /* being fought, or about to come */
    Fleet fleet;
    Saucer saucer;
    Mothership mothership;
    Diver divers[MAX_DIVERS];
    Pickup pickups[MAX_PICKUPS];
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

static inline bool ship_is_out(const Ship *ship)
{
    return ship->lives == 0 && ship->wreck_ticks == 0;
}

static inline bool ship_has(const Ship *ship, PickupKind kind)
{
    return ship->gear >> kind & 1;
}

static inline bool shot_flies(Point shot)
{
    return shot.y > 0;
}

/* Only RAPID lets a ship fire while its last shot is in the air. */
static inline bool ship_awaits_shot(const Ship *ship)
{
    return shot_flies(ship->shots[0]) && !ship_has(ship, PICKUP_RAPID);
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

static inline bool fleet_has_armour(const Fleet *fleet, int column, int rank)
{
    return fleet->armour[column] >> rank & 1;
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

/* The mothership is as big as so many aliens side by side. This is the place of one of them. */
enum { MOTHERSHIP_PARTS = 3 };
static inline Point mothership_part(const Mothership *mothership, int part)
{
    return (Point){mothership->at.x + (part - 1) * (2 * ALIEN_REACH + 1), mothership->at.y};
}

/* Counts down all that the ships wait for. */
void ships_run_timers(InvadersState *game);
/* One tick of a ship and its shots. */
void ships_steer(InvadersState *game, Ship *ship, const SeatInput *input);
bool ships_any_in_play(const InvadersState *game);
bool ships_have_lost(const InvadersState *game);
/* Ticks until a ship that is out comes back, or 0 if it won't. */
int ships_back_in(const InvadersState *game, const Ship *ship);
/* One at random, and in play if any is. */
const Ship *ships_pick(InvadersState *game);
/* Takes a life, unless a shield stops the blow. False if one did. */
bool ships_strike(InvadersState *game, Ship *ship, int phrase);
void ships_award(InvadersState *game, Ship *ship, int points);
/* Tells of a gain, on the board and in a cue. */
void ships_announce(InvadersState *game, Ship *ship, int news, int phrase);
/* Each seat that is not out gets back the lives that it started with. */
void ships_repair(InvadersState *game);

WavePlan waves_plan(const InvadersState *game);
/* Puts the planned wave on the board. */
void waves_start(InvadersState *game);
bool waves_is_cleared(const InvadersState *game);
const char *waves_formation_name(const WavePlan *wave);

/* A full block. */
void fleet_muster(Fleet *fleet, int level);
void fleet_remove(Fleet *fleet, int column, int rank);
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
/* Clears what an alien in that place stands on. */
void bunkers_trample_under(InvadersState *game, Point alien);
/* The same for the whole fleet. */
void bunkers_trample(InvadersState *game);

/* One tick of bombs falling and being dropped. */
void bombs_step(InvadersState *game);
/* Effort a tick. */
int bombs_speed(int level);

/* A diver hovers as a warning, and then takes this long to come down. */
enum { HOVER_TICKS = INVADERS_HZ, DIVE_TICKS = 48 };
enum { DIVERS_FROM = 3 }; /* the level */
/* One tick of the wait for the next dive. */
void divers_launch(InvadersState *game);
/* One tick of those under way. */
void divers_fly(InvadersState *game);
int divers_count(const InvadersState *game);

void mothership_arrive(Mothership *mothership, int health);
void mothership_step(InvadersState *game);
/* It stands still, and shows where, for a moment before each salvo. */
bool mothership_is_aiming(const Mothership *mothership);
/* The cell from which one of a salvo's bombs starts. */
Point mothership_hatch(const Mothership *mothership, int bomb);
bool mothership_has_landed(const Mothership *mothership);

/* Every so many kills leave a pickup where the alien was. */
void pickups_count_kill(InvadersState *game, Point at);
void pickups_drop(InvadersState *game, Point at, PickupKind kind);
/* One tick of falling and being caught. */
void pickups_step(InvadersState *game);
const char *pickups_name(PickupKind kind);

static inline bool invaders_have_landed(const InvadersState *game)
{
    return fleet_has_landed(&game->fleet) || mothership_has_landed(&game->mothership);
}

/* Settles everything that touches. Call it after each kind of thing has moved. */
void hits_resolve(InvadersState *game);
void hits_spark(InvadersState *game, Point at);
/* An alien's explosion, in the colour of that rank. */
void hits_burst(InvadersState *game, Point at, int rank);

/* The state fields of rules 1, and those that rules 2 add. */
void invaders_describe(const InvadersState *game, cJSON *fields);
void invaders_describe_more(const InvadersState *game, cJSON *fields);

void invaders_draw(const InvadersState *game, Canvas *canvas);
void invaders_draw_ghost(const InvadersState *game, int seat, Canvas *canvas);
/* What each kind of alien is worth, between the fleet and the bunkers. */
void invaders_draw_points(const InvadersState *game, Canvas *canvas);
void invaders_pilot(const InvadersState *game, int seat, SeatInput *input);
