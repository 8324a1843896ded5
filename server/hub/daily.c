#include "server/hub/daily.h"

#include "server/hub/hub.h"
#include "server/store/attempts.h"

#include <string.h>
#include <time.h>

/* Tokens are free, so there must be an end: past it, no attempt counts as a first. */
enum { MAX_ATTEMPTS_A_DAY = 200000, ATTEMPT_KEY_SIZE = 96 };

void daily_today(const Hub *hub, char day[DAY_SIZE])
{
    time_t now = (time_t)hub->calendar();
    struct tm utc;
    strftime(day, DAY_SIZE, "%Y-%m-%d", gmtime_r(&now, &utc));
}

void daily_seed(Setup *setup, const char *day)
{
    snprintf(setup->seed, sizeof setup->seed, "daily-%s-%s", setup->game->id, day);
}

static bool remember(Daily *daily, const char *game, const Digest *person)
{
    char key[ATTEMPT_KEY_SIZE];
    snprintf(key, sizeof key, "%s %s", person->text, game);
    if (daily->attempts.count >= MAX_ATTEMPTS_A_DAY || table_find(&daily->attempts, key))
        return false;
    table_ensure(&daily->attempts, key, 1);
    return true;
}

bool daily_attempt(Hub *hub, const char *day, const Game *game, const Digest *person)
{
    Daily *daily = &hub->daily;
    int order = strcmp(day, daily->day);
    if (order > 0) {
        table_clear(&daily->attempts);
        snprintf(daily->day, sizeof daily->day, "%s", day);
    }
    /* An earlier day's attempts are forgotten, so nobody can show that this is their first. */
    if (order < 0 || !remember(daily, game->id, person))
        return false;
    attempts_add(hub->store, day, game->id, person);
    return true;
}

unsigned daily_note_press(Hub *hub, const Run *run, const Digest *person)
{
    const Setup *setup = &run->timeline.setup;
    if (run->day[0])
        return digest_equal(&run->challenger, person) ||
                       daily_attempt(hub, run->day, setup->game, person)
                   ? 0
                   : MARK_REWOUND;
    char day[DAY_SIZE];
    Setup todays = *setup;
    daily_today(hub, day);
    daily_seed(&todays, day);
    if (strcmp(todays.seed, setup->seed) == 0)
        daily_attempt(hub, day, setup->game, person);
    return 0;
}

static void on_loaded(void *context, const char *game, const Digest *person)
{
    remember(context, game, person);
}

void daily_load(Hub *hub, Database *database)
{
    daily_today(hub, hub->daily.day);
    attempts_load(database, hub->daily.day, on_loaded, &hub->daily);
}
