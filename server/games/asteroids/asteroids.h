/* The state of Asteroids, private to this folder. Lengths are in parts of a braille dot, speeds in
 * those a tick, and angles as in common/fixed.h. */
#pragma once

#include "common/fixed.h"
#include "common/rng.h"
#include "server/games/contest.h"

enum { ASTEROIDS_HZ = 30, ASTEROIDS_SEATS = 4 };
enum { DOT = 256, SPACE_WIDTH = 156 * DOT, SPACE_HEIGHT = 76 * DOT };
enum { TURN_LEFT, TURN_RIGHT, THRUST, HYPERSPACE, FIRE }; /* the actions */
enum { MAX_WAVE_ROCKS = 11, MAX_HUNTERS = 5, MAX_TNT = 1, MAX_BLASTS = 8 };
enum { MAX_ROCKS = 4 * MAX_WAVE_ROCKS + MAX_HUNTERS + MAX_TNT };
enum { SHIP_SHOTS = 4, SAUCER_SHOTS = 2, SHOT_SPEED = 3 * DOT, SHOT_TICKS = 22 };
enum { RELOAD_TICKS = 4 };
enum { MAX_SHOTS = 3 * SHIP_SHOTS }; /* a ship's, with those that POWER_TRIPLE adds */
enum { SHIP_RADIUS = 5 * DOT / 2, SHOT_RADIUS = DOT / 2, SHIELD_RADIUS = 7 * DOT };
enum { TNT_REACH = 28 * DOT, BEACON_RADIUS = 7 * DOT };
enum { FACING_UP = 3 * FIXED_TURN / 4 };
enum { VERSUS_TICKS = 90 * ASTEROIDS_HZ, BEACON_TICKS = 25 * ASTEROIDS_HZ };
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
    SAY_WAVE,
    SAY_TRIPLE,
    SAY_SHIELD,
    SAY_PIERCE,
    SAY_TNT,
    SAY_HUNTER,
    SAY_TOOK_TRIPLE,
    SAY_TOOK_SHIELD,
    SAY_TOOK_PIERCE,
    SAY_BLAST,
    SAY_BEACON,
    SAY_RESCUED,
    SAY_RETURNED,
    SAY_RIVAL_DOWN,
};

enum { TURN_RATES = 12 };

/* What differs between versions of the rules. */
typedef struct {
    uint8_t turn_rates[TURN_RATES]; /* the angle turned in each tick of a hold, then the last */
    int aim_help;                   /* the most that a gun swivels towards a target */
    int extra_ship_rise;            /* how many more points each extra ship takes than the last */
    int hardest_level;
    bool has_novelties, has_beacons;
} AsteroidsRules;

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
    ROCK_TNT,
    ROCK_HUNTER,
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

/* What comes as the minutes pass: a pickup for each power, and two kinds of rock. */
enum { POWER_TRIPLE, POWER_SHIELD, POWER_PIERCE, POWERS };
enum { NOVELTY_TNT = POWERS, NOVELTY_HUNTER, NOVELTIES };

typedef struct {
    const char *name, *news; /* for bots, and for the board when it first comes */
    int minute;              /* after which it first comes */
    int period;              /* in seconds */
    int phrase;
} NoveltyTraits;

extern const NoveltyTraits asteroids_novelties[NOVELTIES];

typedef struct {
    int waits[NOVELTIES]; /* ticks until each is due */
    bool seen[NOVELTIES];
    int newest, news_ticks; /* for how much longer the board explains it */
} Schedule;

typedef struct {
    Body body;
    int ticks; /* left to take it; 0 for no pickup */
} Pickup;

typedef enum { SHIP_FLYING, SHIP_JUMPING, SHIP_WRECKED, SHIP_WAITING } ShipPhase;

typedef struct {
    Body body; /* of a seat that is out: where its beacon is */
    Shot shots[MAX_SHOTS];
    int powers[POWERS]; /* ticks left */
    int score;
    int scored_at; /* in versus: the tick of its last point */
    int lives;     /* counting the ship in play */
    int age;       /* ticks in this phase */
    int spin;      /* ticks that it has been turning: negative to the left */
    uint8_t phase, angle, thrusting, reload;
    uint8_t hit_by; /* a bit for each rival that has hit it in this tick */
} Ship;

/* Where a rock or a saucer was destroyed. It is only for show. */
typedef struct {
    Point at;
    uint8_t ticks, kind; /* ticks left */
} Blast;

typedef struct {
    Rng rng;
    AsteroidsRules rules;
    bool versus;
    int first_seat; /* in versus: by lot, the one that the turns are counted from */
    int seats, level, tick;
    int lull; /* ticks since the wave was cleared */
    int rock_count, next_blast;
    Cues cues;
    Ship ships[ASTEROIDS_SEATS];
    Saucer saucer;
    Rock rocks[MAX_ROCKS];
    Blast blasts[MAX_BLASTS];
    Schedule schedule;
    Pickup pickups[POWERS];
} AsteroidsState;

static inline void asteroids_tell(AsteroidsState *game, CueKind kind, const Ship *ship, int phrase)
{
    cues_tell(&game->cues, kind, ship ? (int)(ship - game->ships) : CUE_NOBODY, CUE_NOBODY, phrase);
}

static inline bool asteroids_is_out(const Ship *ship)
{
    return ship->lives == 0 && ship->phase != SHIP_WRECKED;
}

/* Seats take it in turn to go first, so that none gains by its number in versus. */
static inline int asteroids_seat_in_turn(const AsteroidsState *game, int turn)
{
    return game->versus ? (game->first_seat + game->tick + turn) % game->seats : turn;
}

static inline void asteroids_enter_phase(Ship *ship, ShipPhase phase)
{
    ship->phase = (uint8_t)phase;
    ship->age = ship->spin = 0;
    ship->thrusting = false;
    ship->body.velocity = (Point){0, 0};
}

/* A new ship, at rest and facing up. */
static inline void asteroids_appear(Ship *ship, Point at)
{
    asteroids_enter_phase(ship, SHIP_FLYING);
    ship->body.at = at;
    ship->angle = FACING_UP;
}

/* space.c: motion where everything wraps. */

void asteroids_drift(Body *body);
/* The shortest way from one place to another. */
Point asteroids_offset(Point from, Point to);
int asteroids_distance(Point from, Point to);
/* When two bodies first touch, if they hold their courses for `ticks`; or NEVER. */
int asteroids_contact(const Body *a, const Body *b, int ticks);
/* When a rock, the saucer or one of its shots first touches `body`; or NEVER. */
int asteroids_danger(const AsteroidsState *game, const Body *body, int ticks);
Point asteroids_random_place(AsteroidsState *game);
/* Of those that are flying; or NULL. */
const Ship *asteroids_nearest_ship(const AsteroidsState *game, Point to);
/* Puts a body at a random place away from every ship, and if it can, off their courses. */
void asteroids_place_apart(AsteroidsState *game, Body *body);
/* Whether a body is near a ship, or will touch one within `grace_ticks`. */
bool asteroids_crowds_a_ship(const AsteroidsState *game, const Body *body, int grace_ticks);
/* Fires `shot` from the first free place among `shots`, if there is one. */
void asteroids_launch(Shot shots[], int count, Shot shot);

/* ship.c */

void asteroids_start_ship(AsteroidsState *game, int seat);
void asteroids_run_ship(AsteroidsState *game, int seat, const SeatInput *input);
void asteroids_wreck_ship(AsteroidsState *game, Ship *ship, int phrase);
/* The angle that a ship turns in the next tick, having turned for `ticks`. */
int asteroids_turn_rate(const AsteroidsState *game, int ticks);

/* gun.c */

/* The shot that the ship would fire now, at that angle. */
Shot asteroids_ship_shot(const Ship *ship, int angle);
/* Where a shot would meet `target`, as seen from the moving gun. */
Point asteroids_lead(const Body *gun, const Body *target);
/* Does nothing unless the gun is ready. */
void asteroids_fire(AsteroidsState *game, Ship *ship);

/* foes.c */

void asteroids_start_wave(AsteroidsState *game);
/* Adds a rock away from the ships, unless there are `most` of its kind already. */
bool asteroids_send_rock(AsteroidsState *game, FoeKind kind, int most);
void asteroids_steer_hunters(AsteroidsState *game);
/* Replaces a rock with its two halves, or with nothing. Other rocks may change places. */
void asteroids_split_rock(AsteroidsState *game, Rock *rock);
void asteroids_run_saucer(AsteroidsState *game);
/* Removes the saucer, if there is one, and starts the wait for the next. */
void asteroids_dismiss_saucer(AsteroidsState *game);

/* novelties.c */

void asteroids_start_schedule(AsteroidsState *game);
/* Sends what is due, and hands out the pickups that ships touch. */
void asteroids_run_novelties(AsteroidsState *game);

/* rescue.c: how a seat that is out comes back to its team. */

bool asteroids_has_beacon(const AsteroidsState *game, const Ship *ship);
void asteroids_go_out(AsteroidsState *game, Ship *ship);
void asteroids_run_beacon(AsteroidsState *game, Ship *ship);

/* versus.c */

/* Whether `other` is there for `ship` to shoot at. */
bool asteroids_is_prey(const AsteroidsState *game, const Ship *ship, const Ship *other);
void asteroids_start_rival(AsteroidsState *game, int seat);
void asteroids_respawn_rival(AsteroidsState *game, Ship *ship);
/* Gives out the points for a ship that has just been wrecked. */
void asteroids_score_wreck(AsteroidsState *game, Ship *wreck);
bool asteroids_time_is_up(const AsteroidsState *game);
ContestVerdict asteroids_verdict(const AsteroidsState *game);

/* collide.c, describe.c, draw.c and pilot.c */

/* Settles every collision on the ways that things are about to go in this tick. */
void asteroids_collide(AsteroidsState *game);
/* Adds the fields of rules 1, and with `whole` the later ones too. */
void asteroids_describe(const AsteroidsState *game, bool whole, cJSON *fields);
void asteroids_draw(const AsteroidsState *game, Canvas *canvas);
void asteroids_draw_ghost(const AsteroidsState *game, int seat, Canvas *canvas);
void asteroids_pilot(const AsteroidsState *game, const Ship *ship, SeatInput *input);
