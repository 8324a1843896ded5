#include "server/base/load.h"

#define WINDOW (SECOND / 10)
/* Of a window, at least this much must not have been withheld, or it says too little. */
#define LEAST_AVAILABLE (WINDOW / 10)
/* A shorter wait may be for our own requests or disk, which LIMIT allows for. */
#define SHORTEST_STALL (20 * MILLISECOND)
/* No piece of work takes longer, unless the machine has stopped in the middle of it. */
#define LONGEST_WORK MILLISECOND

enum {
    USUAL_RATE = 30,
    LOWEST_WATCHERS_RATE = 3,
    LOWEST_PLAYERS_RATE = 5,
    WATCHERS_STRAIN = USUAL_RATE - LOWEST_WATCHERS_RATE,
    MOST_STRAIN = WATCHERS_STRAIN + USUAL_RATE - LOWEST_PLAYERS_RATE,

    /* In percent of the core. The rest is for keys, requests and arrivals. */
    BUDGET = 85,
    LIMIT = 76, /* of what can't be skipped. It leaves time for the disk, and for overshooting */
    ROOM_TO_RELAX = 6,
    /* Below this, late ticks are the machine's doing, and fewer pictures wouldn't help. */
    LEAST_TO_BLAME = 25,
    /* From this, lost game time means full, however idle the core is between its stalls. */
    LEAST_TO_REFUSE = 3,
    JUST_OVER_FULL = 105,

    GAMES_PER_PERCENT = 50, /* a guess, for those that are too new to have been measured */
    LATE_TICKS_ONE_IN = 10,
    WINDOWS_IN_MEAN = 4,
    WINDOWS_TO_START = 100,
    WINDOWS_TO_FORGET = 20,
};

int load_picture_rate(const Load *load, Audience audience)
{
    int strain = audience == AUDIENCE_PLAYERS ? load->strain - WATCHERS_STRAIN
                                              : min_int(load->strain, WATCHERS_STRAIN);
    return strain > 0 ? USUAL_RATE - strain : ANY_RATE;
}

int load_percent(const Load *load)
{
    return load->percent + (load->new_rooms + load->new_games) / GAMES_PER_PERCENT;
}

bool load_is_full(const Load *load)
{
    return load_percent(load) >= 100;
}

void load_note_pictures(Load *load, Time cost, Audience audience, int hz)
{
    int least = audience == AUDIENCE_PLAYERS ? PLAYABLE_RATE : LOWEST_WATCHERS_RATE;
    int rate = min_int(hz, load_picture_rate(load, audience));
    if (rate > least)
        load->skippable_now += cost * (rate - least) / rate;
}

/* The fewer pictures are left, the more each is worth, so the smaller the steps. Players lose none
 * until watchers have had their fewest for a while. */
static int change_of_strain(const Load *load, int busy)
{
    bool is_late = load->late_ticks * LATE_TICKS_ONE_IN > load->ticks && busy >= LEAST_TO_BLAME;
    int rate = min_int(USUAL_RATE, load_picture_rate(load, AUDIENCE_PLAYERS));
    int most = load->strain < WATCHERS_STRAIN ? WATCHERS_STRAIN / 2 + 1 : rate / 6 + 1;
    if (busy <= BUDGET && !is_late)
        return -min_int(most, (BUDGET - busy) / ROOM_TO_RELAX);
    int rise = 1 + (busy > BUDGET ? (busy - BUDGET) * most / (100 - BUDGET) : most / 4);
    return min_int(rise, load->strain < WATCHERS_STRAIN
                             ? min_int(most, WATCHERS_STRAIN - load->strain)
                             : most);
}

static void close_window(Load *load, Time available)
{
    int busy = (int)(load->busy * 100 / available);
    int needed = (int)((load->busy - load->skippable) * 100 * 100 / LIMIT / available);
    load->strain = clamp_int(load->strain + change_of_strain(load, busy), 0, MOST_STRAIN);
    if (load_picture_rate(load, AUDIENCE_PLAYERS) < PLAYABLE_RATE ||
        (load->slips > 0 && busy >= LEAST_TO_REFUSE))
        needed = max_int(needed, JUST_OVER_FULL);
    int sum = load->percent * (WINDOWS_IN_MEAN - 1) + needed;
    load->percent = (sum + (needed > load->percent ? WINDOWS_IN_MEAN - 1 : 0)) / WINDOWS_IN_MEAN;
    load->new_rooms = load->new_rooms * (WINDOWS_TO_START - 1) / WINDOWS_TO_START;
    load->new_games = load->new_games * (WINDOWS_IN_MEAN - 1) / WINDOWS_IN_MEAN;
    load->busy = load->skippable = load->withheld = 0;
    load->ticks = load->late_ticks = load->slips = 0;
}

static void close_window_if_due(Load *load, Time now)
{
    Time available = now - load->since - load->withheld;
    if (now - load->since < WINDOW || available < LEAST_AVAILABLE)
        return;
    if (available < WINDOWS_TO_FORGET * WINDOW)
        close_window(load, available);
    else
        *load = (Load){0};
    load->since = now;
}

/* While games run, only the next tick can tell whether the time before it was idle or withheld. */
void load_update(Load *load, Time now)
{
    if (load->ticks == 0 || now - load->accounted_to > SECOND)
        close_window_if_due(load, now);
}

void load_add(Load *load, Time now, Time cost)
{
    cost = min_time(cost, LONGEST_WORK);
    Time skippable = min_time(load->skippable_now, cost);
    load_update(load, now);
    load->busy += cost;
    load->accounted_to += cost;
    load->skippable += skippable;
    load->skippable_now = 0;
}

void load_count_tick(Load *load, Time now, Time late_by)
{
    Time waited = now - max_time(load->accounted_to, load->since);
    if (waited > SHORTEST_STALL && late_by > 0)
        load->withheld += min_time(waited, late_by);
    close_window_if_due(load, now);
    if (waited >= 0)
        load->accounted_to = now;
    load->ticks++;
    load->late_ticks += late_by > 0;
}

void load_count_slip(Load *load)
{
    load->slips++;
}

/* Opening and closing rooms over and over adds up to nothing. */
void load_count_new_room(Load *load, int open_rooms)
{
    load->new_rooms = min_int(load->new_rooms, open_rooms) + 1;
}

void load_count_start(Load *load)
{
    load->new_games += load->new_rooms > 0;
    load->new_rooms -= load->new_rooms > 0;
}
