/* The daily challenge: one seed per game and day, and one attempt that counts per user. A day is
 * each player's own date, so it is open for as long as it is today somewhere on earth. */
#pragma once

#include "server/base/roster.h"
#include "server/store/store.h"
#include "server/tables/run.h"

typedef struct Hub Hub;

/* Three can be open. More are remembered, so that a clock which is wrong for a while spoils
 * nothing. */
enum { DAILY_DAYS = 6 };

typedef struct {
    char day[DAY_SIZE];
    Map attempts; /* by game and user */
    Roster roster;
    int64_t last_used;
} DailyAttempts;

typedef struct {
    DailyAttempts days[DAILY_DAYS];
    int64_t uses;
} Daily;

/* Days are YYYY-MM-DD. Today is by UTC. */
void daily_today(const Hub *hub, char day[DAY_SIZE]);
void daily_day_before(const char *day, int days, char earlier[DAY_SIZE]);
/* In Unix seconds, and by UTC. */
int64_t daily_end_of(const char *day);
bool daily_is_open(const Hub *hub, const char *day);
bool daily_is_to_come(const Hub *hub, const char *day);

/* It is the same on every server. */
void daily_seed(Setup *setup, const char *day);
/* The day whose seed that is, or NULL. It points into the setup. */
const char *daily_day_of(const Setup *setup);
bool daily_is_open_seed(const Hub *hub, const Setup *setup);

/* Counts an attempt. False if it isn't that user's first. */
bool daily_attempt(Hub *hub, const char *day, const Game *game, const Payer *who);
bool daily_is_spent(Hub *hub, const char *day, const Game *game, const Digest *user);

void daily_load(Hub *hub, Database *database);
void daily_free(Daily *daily);
