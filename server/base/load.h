/* How much of the core the games take, and how many pictures it can therefore afford.
 *
 * Game time comes first. When ticks and their pictures take too much, watchers get fewer pictures,
 * and once they are down to a few, players do. Only work that a clock demands is counted, so a
 * flood of requests, which waits its turn anyway, costs nobody a picture.
 *
 * That work is set against the time that it could have had. A stall that keeps ticks waiting, as
 * when another program has the core, is withheld, so a starved core counts as a small one. */
#pragma once

#include "server/base/agenda.h"

typedef enum { AUDIENCE_WATCHERS, AUDIENCE_PLAYERS } Audience;

/* In pictures a second. Fewer than the second is poor play; the third is for a game that is behind.
 */
enum { ANY_RATE = 1000, PLAYABLE_RATE = 10, LATE_RATE = 2 };

/* A zeroed Load is idle. */
typedef struct {
    Time since; /* the next six are totals from then */
    Time busy, skippable, withheld;
    int ticks, late_ticks, slips;
    Time accounted_to;  /* the latest tick's beginning, plus the work since */
    Time skippable_now; /* of the work under way */
    int strain;         /* the pictures a second that have been given up */
    int percent;
    int new_rooms; /* that were opened lately, and have yet to start */
    int new_games; /* that have started, but which `percent`, being a mean, doesn't show yet */
} Load;

/* Part of the work under way took that long, and was for pictures of a game that has `hz`. */
void load_note_pictures(Load *load, Time cost, Audience audience, int hz);
/* The work under way is over, and took that long in all. With 0 it doesn't count. */
void load_add(Load *load, Time now, Time cost);
/* A tick begins. It is late if `late_by` is above 0. */
void load_count_tick(Load *load, Time now, Time late_by);
/* A game has fallen too far behind to catch up. */
void load_count_slip(Load *load);
/* Thousands can be opened before the first has been measured, so each is allowed for at once. */
void load_count_new_room(Load *load, int open_rooms);
void load_count_start(Load *load);

/* Call it before asking the next three, unless a tick has just been counted. */
void load_update(Load *load, Time now);
/* The most pictures a second that each of them gets, or ANY_RATE. */
int load_picture_rate(const Load *load, Audience audience);
/* How near the limit it is. At 100 the core has just enough for players to get PLAYABLE_RATE. */
int load_percent(const Load *load);
bool load_is_full(const Load *load);
