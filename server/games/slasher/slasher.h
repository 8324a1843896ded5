/* Slasher's state, private to this folder. */
#pragma once

#include "common/rng.h"
#include "server/games/contest.h"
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
    SLASHER_RESTLESS_SECONDS = 2, /* the last of those, in which it flickers */
    SLASHER_CONTEST_SECONDS = 90,
    SLASHER_MAX_LAID = 40,
    SLASHER_TURN_PATH = 6,
    SLASHER_NEVER = UINT8_MAX, /* a level that no game reaches */
    /* Many times are seconds and these few ticks more, so that they count for something at speed 1.
     */
    SLASHER_GRACE_TICKS = 6,
};

enum {
    SAY_CATCH = 1,
    SAY_STOLEN,
    SAY_QUICK,
    SAY_HUNTED,
    SAY_HURT,
    SAY_LAST_LIFE,
    SAY_BLADE,
    SAY_ARMED,
    SAY_SLASHED,
    SAY_TRAPPED,
    SAY_FLIGHT,
    SAY_CAUGHT_FLYING,
    SAY_CRUMBLE,
    SAY_LIFE_BACK,
};

/* All that differs between the versions of the rules. */
typedef struct {
    uint8_t snitches_per_level;
    uint8_t first_pursuers;             /* the most that the board has at level 1 */
    uint8_t levels_per_pursuer;         /* between rises in that number */
    uint8_t levels_per_pace;            /* between rises in their pace */
    uint8_t first_rest, rest_per_level; /* their ticks between hunts, and how that falls */
    uint8_t blade_level, flight_level;  /* the first with a blade, and with a flying snitch */
    bool escapes_count;                 /* towards the level, as catches do */
    bool gives_lives_back;
    bool mirrors_crumble;
    bool shows_turns;
    bool times_contests;
} SlasherRules;

/* What the board says for a few seconds. */
typedef enum { NEWS_NONE, NEWS_CRUMBLE, NEWS_FLIGHT, NEWS_LIFE_BACK, NEWS_KINDS } News;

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
    uint16_t blade;   /* ticks for which it slashes pursuers */
    uint16_t back_in; /* ticks until it returns to a timed contest */
    uint16_t hits;    /* that it has taken */
    Mover home;       /* where it starts */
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

/* A mirror that will crumble in its turn. */
typedef struct {
    uint8_t x, y;
    int8_t sharp_for; /* the seat that dropped it while holding its present blade, or CUE_NOBODY */
} LaidMirror;

/* What a key would do, if it were pressed now. */
typedef struct {
    Mover start;                   /* on the key's mirror, having turned */
    Mover path[SLASHER_TURN_PATH]; /* on each of the ticks after that */
} Turn;

typedef struct {
    Rng rng;
    SlasherRules rules;
    int tick, catches;
    int escapes; /* snitches that jumped uncaught, where they count */
    Point snitch;
    int snitch_ticks;
    bool snitch_flies;
    uint8_t snitch_heading;
    Point blade;
    int blade_ticks;         /* for which it still lies there; 0 if there is none */
    uint8_t news, news_told; /* the latest News, and a bit for each that there has been */
    int news_ticks;
    uint8_t first_seat; /* where the order of seats matters, this tick's begins here */
    uint8_t width, height, speed, seats, classic;
    uint8_t pursuer_count;
    Cues cues;
    Hero heroes[SLASHER_SEATS];
    Pursuer pursuers[SLASHER_MAX_PURSUERS];
    uint8_t laid_count;
    LaidMirror laid[SLASHER_MAX_LAID]; /* oldest first; empty unless mirrors crumble */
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

/* The seat that has that place in this tick's order. */
static inline int slasher_seat_in_turn(const SlasherState *game, int place)
{
    return (game->first_seat + place) % game->seats;
}

static inline int slasher_snitches_gone(const SlasherState *game)
{
    return game->catches + game->escapes;
}

static inline int slasher_level(const SlasherState *game)
{
    int level = 1 + slasher_snitches_gone(game) / game->rules.snitches_per_level;
    return min_int(level, SLASHER_MAX_LEVEL);
}

static inline bool slasher_is_timed(const SlasherState *game)
{
    return game->rules.times_contests && game->seats > 1;
}

/* On a timed contest's clock. */
static inline int slasher_ticks_left(const SlasherState *game)
{
    return SLASHER_CONTEST_SECONDS * game->speed - game->tick;
}

/* In ticks, with the grace. */
static inline int slasher_at_least(const SlasherState *game, int seconds)
{
    return seconds * game->speed + SLASHER_GRACE_TICKS;
}

/* How many ticks the snitch stays in one place. */
static inline int slasher_snitch_stay(const SlasherState *game)
{
    return SLASHER_SNITCH_SECONDS * game->speed;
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

/* Whether the hero has met something that went that way. Two that swap cells have met too. */
static inline bool slasher_touches(const Hero *hero, Point from, Point to)
{
    Point now = mover_cell(hero->at);
    Point before = mover_cell(hero->trail[0]);
    return point_equal(now, to) || (point_equal(now, from) && point_equal(before, to));
}

/* board.c */

void slasher_put_mirror(SlasherState *game, Point cell, Mirror mirror);
/* Puts it in that hero's way. Where mirrors crumble, the oldest may go to make room. */
void slasher_drop_mirror(SlasherState *game, int seat, Mirror mirror);
/* Does nothing where mirrors stay for good. */
void slasher_crumble_oldest(SlasherState *game);
/* How many of the oldest mirrors are about to crumble. */
int slasher_count_cracked(const SlasherState *game);
/* Fills `cells` with those that have a mirror, row by row, and returns how many. */
int slasher_list_mirrors(const SlasherState *game, Point cells[SLASHER_MAX_CELLS]);
Point slasher_random_cell(SlasherState *game);
/* The distance to the nearest living hero; more than any on the board if there is none. */
int slasher_clearance(const SlasherState *game, Point cell);
/* A random cell that is neither `taken` nor beside a hero. */
Point slasher_find_place(SlasherState *game, Point taken);
void slasher_show_news(SlasherState *game, News news);
/* Shows it only the first time, and returns whether this is that time. */
bool slasher_break_news(SlasherState *game, News news);

/* heroes.c */

void slasher_place_heroes(SlasherState *game);
/* Every mirror lands before anyone moves. */
void slasher_move_heroes(SlasherState *game, const SeatInput inputs[]);
/* The points go up in sparks at that cell. */
void slasher_award(SlasherState *game, Hero *hero, int points, Point cell);
void slasher_hurt(SlasherState *game, Hero *hero);
/* The key comes after those that are queued. Other heroes are supposed to press nothing. */
Turn slasher_foresee_turn(const SlasherState *game, int seat, Mirror key);
/* Who wins a timed contest. */
ContestVerdict slasher_judge(const SlasherState *game);

/* snitch.c */

void slasher_place_snitch(SlasherState *game);
/* What a catch on the next tick would score. */
int slasher_prize(const SlasherState *game);
/* A flying snitch moves a cell on each tick that is a multiple of this. */
int slasher_flight_period(const SlasherState *game);
/* Where a snitch that is `at` will be after that tick. */
Mover slasher_fly(const SlasherState *game, Mover at, int tick);
/* Follows the heroes' move. Returns a bit for each seat that has caught it, and scored. */
unsigned slasher_move_snitch(SlasherState *game);
/* Ends the tick. A snitch that is caught or out of time makes way for the next. */
void slasher_renew_snitch(SlasherState *game, unsigned catchers);

/* blade.c */

/* Follows a rise in the level, and does nothing on most. */
void slasher_offer_blade(SlasherState *game);
/* Follows the heroes' move. */
void slasher_update_blades(SlasherState *game);
/* Whether a blade or a sharp mirror ends a pursuer that went that way. If so, its owner scores. */
bool slasher_slash(SlasherState *game, Point from, Point to);

/* pursuers.c */

/* Does nothing once the board has all that it can take. */
void slasher_add_pursuer(SlasherState *game);
/* Follows the heroes' move: the pursuers make theirs, and hurt whom they touch. */
void slasher_move_pursuers(SlasherState *game);
/* Pursuers are slower than heroes at first, so there are ticks on which they stand. */
bool slasher_pursuers_move_on(const SlasherState *game, int tick);
/* Whether it has only just turned on a hero. */
bool slasher_is_charging(const SlasherState *game, const Pursuer *pursuer);

/* describe.c */

void slasher_describe(const SlasherState *game, cJSON *fields);
void slasher_describe_2(const SlasherState *game, cJSON *fields);

/* draw.c */

void slasher_draw(const SlasherState *game, Canvas *canvas);
void slasher_draw_ghost(const SlasherState *game, int seat, Canvas *canvas);
/* The title and how to steer, over a picture that has been drawn. */
void slasher_draw_ready(const SlasherState *game, Canvas *canvas);

/* pilot.c */

/* The mirror that this seat should drop next, which is mostly none. */
Mirror slasher_choose_mirror(const SlasherState *game, int seat);
