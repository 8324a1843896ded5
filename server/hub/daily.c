#include "server/hub/daily.h"

#include "proto/validate.h"
#include "server/games/list.h"
#include "server/hub/hub.h"
#include "server/store/attempts.h"

#include <string.h>
#include <time.h>

/* Tokens are free, so there must be an end. Past it an attempt is forgotten, which gives its user
 * no more than a new token would; and the store lets nobody on a day's board twice. */
enum { MAX_ATTEMPTS_A_DAY = 200000 };
enum { HOUR = 60 * 60, DAY = 24 * HOUR, FURTHEST_WEST = -12 * HOUR, FURTHEST_EAST = 14 * HOUR };

typedef struct {
    RosterEntry entry;
    Digest user;
    const Game *game;
} Attempt;

typedef struct {
    char text[DIGEST_SIZE + ROOM_NAME_SIZE];
} AttemptKey;

static void format_day(int64_t seconds, char day[DAY_SIZE])
{
    struct tm utc;
    strftime(day, DAY_SIZE, "%Y-%m-%d", gmtime_r(&(time_t){(time_t)seconds}, &utc));
}

/* Less than 0, 0 or more, as the day is before, on or after the date in that time zone. */
static int compare_with_date(const Hub *hub, const char *day, int zone)
{
    char date[DAY_SIZE];
    format_day(hub->calendar() + zone, date);
    return strcmp(day, date);
}

void daily_today(const Hub *hub, char day[DAY_SIZE])
{
    format_day(hub->calendar(), day);
}

int64_t daily_end_of(const char *day)
{
    struct tm parts = {0};
    strptime(day, "%Y-%m-%d", &parts);
    return timegm(&parts) + DAY;
}

void daily_day_before(const char *day, int days, char earlier[DAY_SIZE])
{
    format_day(daily_end_of(day) - (int64_t)(days + 1) * DAY, earlier);
}

bool daily_is_to_come(const Hub *hub, const char *day)
{
    return compare_with_date(hub, day, FURTHEST_EAST) > 0;
}

bool daily_is_open(const Hub *hub, const char *day)
{
    return compare_with_date(hub, day, FURTHEST_WEST) >= 0 && !daily_is_to_come(hub, day);
}

void daily_seed(Setup *setup, const char *day)
{
    snprintf(setup->seed, sizeof setup->seed, "daily-%s-%s", setup->game->id, day);
}

const char *daily_day_of(const Setup *setup)
{
    size_t size = strlen(setup->seed);
    if (strncmp(setup->seed, "daily-", strlen("daily-")) != 0 || size < DAY_SIZE)
        return NULL;
    const char *day = setup->seed + size - (DAY_SIZE - 1);
    Setup daily = {.game = setup->game};
    daily_seed(&daily, day);
    return strcmp(daily.seed, setup->seed) == 0 && validate_day(day, &(Problem){0}) ? day : NULL;
}

bool daily_is_open_seed(const Hub *hub, const Setup *setup)
{
    const char *day = daily_day_of(setup);
    return day && daily_is_open(hub, day);
}

static void clear_day(DailyAttempts *daily)
{
    map_clear(&daily->attempts);
    roster_free(&daily->roster);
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
    clear_day(oldest);
    Map empty = {.salt = hub->tickets.salt};
    *oldest =
        (DailyAttempts){.attempts = empty, .roster.origins = empty, .last_used = ++hub->daily.uses};
    snprintf(oldest->day, DAY_SIZE, "%s", day);
    return oldest;
}

static AttemptKey key_of(const Game *game, const Digest *user)
{
    AttemptKey key;
    snprintf(key.text, sizeof key.text, "%s %s", user->text, game->id);
    return key;
}

/* Returns the attempt that was forgotten to make space, or an empty row. */
static AttemptRow remember(DailyAttempts *daily, const Game *game, const Payer *who)
{
    AttemptKey key = key_of(game, &who->user);
    Attempt *attempt = map_ensure(&daily->attempts, key.text, sizeof *attempt);
    *attempt = (Attempt){.user = who->user, .game = game};
    RosterEntry *entry =
        roster_add(&daily->roster, &attempt->entry, &who->origin, MAX_ATTEMPTS_A_DAY);
    AttemptRow surplus = {0};
    if (!entry)
        return surplus;
    attempt = CONTAINER_OF(entry, Attempt, entry);
    memcpy(surplus.day, daily->day, DAY_SIZE);
    snprintf(surplus.game, sizeof surplus.game, "%s", attempt->game->id);
    surplus.who.user = attempt->user;
    roster_remove(&daily->roster, entry);
    key = key_of(attempt->game, &attempt->user);
    map_remove(&daily->attempts, key.text);
    return surplus;
}

bool daily_is_spent(Hub *hub, const char *day, const Game *game, const Digest *user)
{
    const DailyAttempts *daily = find_day(&hub->daily, day);
    AttemptKey key = key_of(game, user);
    return daily && map_find(&daily->attempts, key.text);
}

/* A room may have been opened just before its day closed. The attempt reaches the disk with its
 * room, or a crash could bring back a game that is yet to begin and already spent. */
bool daily_attempt(Hub *hub, const char *day, const Game *game, const Payer *who)
{
    char forgotten[DAY_SIZE] = "";
    DailyAttempts *daily = find_day(&hub->daily, day);
    if (!daily && compare_with_date(hub, day, FURTHEST_WEST - DAY) >= 0 &&
        !daily_is_to_come(hub, day))
        daily = add_day(hub, day, forgotten);
    /* On a day that is forgotten, nobody can show that this is their first. */
    if (!daily || daily_is_spent(hub, day, game, &who->user))
        return false;
    AttemptRow row = {.who = *who};
    memcpy(row.day, daily->day, DAY_SIZE);
    snprintf(row.game, sizeof row.game, "%s", game->id);
    AttemptRow surplus = remember(daily, game, who);
    journal_write_with_rooms(hub, attempts_add(&row, &surplus, forgotten));
    return true;
}

static void on_loaded(void *context, const AttemptRow *row)
{
    Hub *hub = context;
    DailyAttempts *daily = find_day(&hub->daily, row->day);
    if (games_find(row->game))
        remember(daily ? daily : add_day(hub, row->day, (char[DAY_SIZE]){0}), games_find(row->game),
                 &row->who);
}

void daily_load(Hub *hub, Database *database)
{
    attempts_load(database, on_loaded, hub);
}

void daily_free(Daily *daily)
{
    for (int i = 0; i < DAILY_DAYS; i++)
        clear_day(&daily->days[i]);
}
