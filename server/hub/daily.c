#include "server/hub/daily.h"

#include "server/hub/hub.h"
#include "server/store/attempts.h"

#include <string.h>
#include <time.h>

/* Tokens are free, so there must be an end: past it, no attempt counts as a first. */
enum { MAX_ATTEMPTS_A_DAY = 200000, ATTEMPT_KEY_SIZE = 96 };

enum { SECONDS_A_DAY = 24 * 60 * 60 };

void daily_day_before(int64_t now, int days, char day[DAY_SIZE])
{
    time_t then = (time_t)(now - (int64_t)days * SECONDS_A_DAY);
    struct tm utc;
    strftime(day, DAY_SIZE, "%Y-%m-%d", gmtime_r(&then, &utc));
}

void daily_today(const Hub *hub, char day[DAY_SIZE])
{
    daily_day_before(hub->calendar(), 0, day);
}

int64_t daily_next_begins(const Hub *hub)
{
    return (hub->calendar() / SECONDS_A_DAY + 1) * SECONDS_A_DAY;
}

void daily_seed(Setup *setup, const char *day)
{
    snprintf(setup->seed, sizeof setup->seed, "daily-%s-%s", setup->game->id, day);
}

static DailyAttempts *find_day(Daily *daily, const char *day)
{
    for (int i = 0; i < DAILY_DAYS; i++) {
        if (strcmp(daily->days[i].day, day) == 0) {
            daily->days[i].last_used = ++daily->uses;
            return &daily->days[i];
        }
    }
    return NULL;
}

/* In place of the day that was used longest ago, which `forgotten` then names. */
static DailyAttempts *add_day(Hub *hub, const char *day, char forgotten[DAY_SIZE])
{
    DailyAttempts *oldest = hub->daily.days;
    for (int i = 1; i < DAILY_DAYS; i++)
        if (hub->daily.days[i].last_used < oldest->last_used)
            oldest = &hub->daily.days[i];
    memcpy(forgotten, oldest->day, DAY_SIZE);
    map_clear(&oldest->attempts);
    *oldest = (DailyAttempts){.attempts.salt = hub->tickets.salt, .last_used = ++hub->daily.uses};
    snprintf(oldest->day, DAY_SIZE, "%s", day);
    return oldest;
}

static bool has_attempt(const DailyAttempts *daily, const char *game, const Digest *user,
                        char key[ATTEMPT_KEY_SIZE])
{
    snprintf(key, ATTEMPT_KEY_SIZE, "%s %s", user->text, game);
    return daily->attempts.count >= MAX_ATTEMPTS_A_DAY || map_find(&daily->attempts, key);
}

static bool remember(DailyAttempts *daily, const char *game, const Digest *user)
{
    char key[ATTEMPT_KEY_SIZE];
    if (has_attempt(daily, game, user, key))
        return false;
    map_ensure(&daily->attempts, key, 1);
    return true;
}

bool daily_is_spent(Hub *hub, const char *day, const Game *game, const Digest *user)
{
    const DailyAttempts *attempts = find_day(&hub->daily, day);
    return attempts && has_attempt(attempts, game->id, user, (char[ATTEMPT_KEY_SIZE]){0});
}

/* A room may have been opened just before midnight. */
bool daily_attempt(Hub *hub, const char *day, const Game *game, const Digest *user)
{
    char today[DAY_SIZE];
    char yesterday[DAY_SIZE];
    char forgotten[DAY_SIZE] = "";
    daily_today(hub, today);
    daily_day_before(hub->calendar(), 1, yesterday);
    DailyAttempts *attempts = find_day(&hub->daily, day);
    if (!attempts && (strcmp(day, today) == 0 || strcmp(day, yesterday) == 0))
        attempts = add_day(hub, day, forgotten);
    /* On a day that is forgotten, nobody can show that this is their first. */
    if (!attempts || !remember(attempts, game->id, user))
        return false;
    journal_write(hub, attempts_add(day, game->id, user, forgotten));
    return true;
}

bool daily_is_todays(const Hub *hub, const Setup *setup)
{
    char day[DAY_SIZE];
    Setup todays = *setup;
    daily_today(hub, day);
    daily_seed(&todays, day);
    return strcmp(todays.seed, setup->seed) == 0;
}

bool daily_is_at_stake(Hub *hub, const Run *run, const Digest *user)
{
    char today[DAY_SIZE];
    daily_today(hub, today);
    return daily_is_todays(hub, &run->timeline.setup) &&
           !daily_is_spent(hub, today, run->timeline.setup.game, user);
}

void daily_note_play(Hub *hub, Run *run, const Digest *user)
{
    const Setup *setup = &run->timeline.setup;
    bool is_challenger = run->day[0] && (!user || digest_equal(&run->challenger, user));
    char today[DAY_SIZE];
    daily_today(hub, today);
    if (!run->day[0] && daily_is_todays(hub, setup))
        daily_attempt(hub, today, setup->game, user);
    if (run->day[0] && !(is_challenger && run->attempted) &&
        !daily_attempt(hub, run->day, setup->game, is_challenger ? &run->challenger : user))
        run_mark_rewound(run, REWOUND_BY_REPEATING);
    if (is_challenger)
        run_note_attempt(run);
}

static void on_loaded(void *context, const char *day, const char *game, const Digest *user)
{
    Hub *hub = context;
    DailyAttempts *attempts = find_day(&hub->daily, day);
    remember(attempts ? attempts : add_day(hub, day, (char[DAY_SIZE]){0}), game, user);
}

void daily_load(Hub *hub, Database *database)
{
    attempts_load(database, on_loaded, hub);
}

void daily_free(Daily *daily)
{
    for (int i = 0; i < DAILY_DAYS; i++)
        map_clear(&daily->days[i].attempts);
}
