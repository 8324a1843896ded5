/* The daily challenge: one seed per game and UTC day, and one attempt that counts per person. */
#pragma once

#include "server/base/map.h"
#include "server/store/store.h"
#include "server/tables/run.h"

typedef struct Hub Hub;

/* More than one day is remembered, so that a clock which is wrong for a while spoils nothing. */
enum { DAILY_DAYS = 4 };

typedef struct {
    char day[DAY_SIZE];
    Map attempts; /* by game and person */
    int64_t last_used;
} DailyAttempts;

typedef struct {
    DailyAttempts days[DAILY_DAYS];
    int64_t uses;
} Daily;

/* As YYYY-MM-DD. */
void daily_today(const Hub *hub, char day[DAY_SIZE]);
void daily_day_before(int64_t now, int days, char day[DAY_SIZE]);
/* In Unix seconds. */
int64_t daily_next_begins(const Hub *hub);
/* It is the same on every server. */
void daily_seed(Setup *setup, const char *day);
bool daily_is_todays(const Hub *hub, const Setup *setup);
/* Counts an attempt. False if it isn't that user's first. */
bool daily_attempt(Hub *hub, const char *day, const Game *game, const Digest *user);
bool daily_is_spent(Hub *hub, const char *day, const Game *game, const Digest *user);
/* Whether a key of theirs in a copy of that run would spend their attempt. */
bool daily_is_at_stake(Hub *hub, const Run *run, const Digest *user);
/* Counts a user's first key in any run on the daily seed, a fork's too, so that no rehearsal is
 * free; or with NULL, a challenge's first tick. An attempt that isn't their first is `rewound`. */
void daily_note_play(Hub *hub, Run *run, const Digest *user);
void daily_load(Hub *hub, Database *database);

void daily_free(Daily *daily);
