#include "server/show/director.h"

#define SHORTEST_SHOT (6 * SECOND)
#define LONGEST_FRESH_SHOT (12 * SECOND)
#define TIME_TO_SEE_AN_ENDING (3 * SECOND / 2)

enum {
    CLEARLY_BETTER_PERCENT = 117,
    LOST_PER_STALE_SECOND = 5,
    LOST_PER_RECENT_SHOT = 6,
    FOLLOWERS_MOVED_PER_SECOND = 10,
};

static const Candidate *find(const Candidate candidates[], int count, const Table *table)
{
    for (int i = 0; table && i < count; i++)
        if (candidates[i].table == table)
            return &candidates[i];
    return NULL;
}

/* A shot goes stale, and takes a while to be new again. So everyone gets their turn on screen. */
static int worth_now(const Director *director, const Candidate *candidate, Time now)
{
    Time stale = now - director->cut_at - LONGEST_FRESH_SHOT;
    int worth = candidate->appeal.worth;
    if (candidate->appeal.interest != INTEREST_LIVE)
        return worth;
    if (candidate->table == director->shown)
        return worth - (stale > 0 ? (int)(stale / SECOND) * LOST_PER_STALE_SECOND : 0);
    for (int i = 0; i < SHOTS_REMEMBERED; i++)
        if (director->earlier[i] == candidate->table)
            return worth - (SHOTS_REMEMBERED - i) * LOST_PER_RECENT_SHOT;
    return worth;
}

static const Candidate *find_best(const Director *director, const Candidate candidates[], int count,
                                  Time now)
{
    const Candidate *best = NULL;
    for (const Candidate *one = candidates; one < candidates + count; one++)
        if (one->appeal.interest > (best ? best->appeal.interest : INTEREST_NOTHING) ||
            (best && one->appeal.interest == best->appeal.interest &&
             worth_now(director, one, now) > worth_now(director, best, now)))
            best = one;
    return best;
}

Time director_shortest_shot(int followers)
{
    return SHORTEST_SHOT + followers * SECOND / FOLLOWERS_MOVED_PER_SECOND;
}

static bool holds_shot(const Director *director, const Candidate *shown, const Candidate *best,
                       Time now)
{
    if (shown->appeal.interest < best->appeal.interest)
        return shown->appeal.interest == INTEREST_RESTING &&
               best->appeal.interest == INTEREST_LIVE &&
               shown->appeal.still < TIME_TO_SEE_AN_ENDING;
    Time least =
        director_shortest_shot(shown->followers) + shown->appeal.is_gripping * LONGEST_FRESH_SHOT;
    return now - director->cut_at < least ||
           worth_now(director, best, now) * 100 <=
               worth_now(director, shown, now) * CLEARLY_BETTER_PERCENT;
}

void director_cut(Director *director, Table *table, Time now)
{
    if (table == director->shown)
        return;
    memmove(director->earlier + 1, director->earlier, (SHOTS_REMEMBERED - 1) * sizeof(Table *));
    director->earlier[0] = director->shown;
    director->shown = table;
    director->why = NULL;
    director->cut_at = now;
}

/* With NULL, the first gap. -1 if there is none. */
static int slot_of(const Director *director, const Table *table)
{
    for (int slot = 0; slot < WALL_SLOTS; slot++)
        if (director->wall[slot] == table)
            return slot;
    return -1;
}

static int rank_for_wall(const Director *director, const Candidate *candidate)
{
    enum { PER_INTEREST = 1000 };
    return candidate->table == director->shown
               ? INT32_MAX
               : (int)candidate->appeal.interest * PER_INTEREST + candidate->appeal.worth;
}

static const Candidate *best_outsider(const Director *director, const Candidate candidates[],
                                      int count)
{
    const Candidate *best = NULL;
    for (const Candidate *one = candidates; one < candidates + count; one++)
        if (one->fits_wall &&
            (!best || rank_for_wall(director, one) > rank_for_wall(director, best)) &&
            slot_of(director, one->table) < 0)
            best = one;
    return best;
}

/* Gaps are filled at once. A full wall changes one board at a time, and no faster than shots do. */
static void arrange_wall(Director *director, const Candidate candidates[], int count, Time now)
{
    const Candidate *weakest = NULL;
    for (int slot = 0; slot < WALL_SLOTS; slot++) {
        const Candidate *one = find(candidates, count, director->wall[slot]);
        if (!one || !one->fits_wall)
            director->wall[slot] = NULL;
        else if (!weakest || rank_for_wall(director, one) < rank_for_wall(director, weakest))
            weakest = one;
    }
    const Candidate *next = best_outsider(director, candidates, count);
    for (; next && slot_of(director, NULL) >= 0; weakest = NULL) {
        director->wall[slot_of(director, NULL)] = next->table;
        next = best_outsider(director, candidates, count);
    }
    if (!next || !weakest || rank_for_wall(director, next) <= rank_for_wall(director, weakest) ||
        (next->table != director->shown && now - director->swapped_at < SHORTEST_SHOT))
        return;
    director->wall[slot_of(director, weakest->table)] = next->table;
    director->swapped_at = now;
}

void director_decide(Director *director, const Candidate candidates[], int count, Time now)
{
    const Candidate *shown = find(candidates, count, director->shown);
    const Candidate *best = find_best(director, candidates, count, now);
    if (!shown || !best || !holds_shot(director, shown, best, now))
        shown = best;
    director_cut(director, shown ? shown->table : NULL, now);
    director->why = shown ? shown->appeal.why : NULL;
    arrange_wall(director, candidates, count, now);
}

void director_forget(Director *director, const Table *table)
{
    int slot = slot_of(director, table);
    if (slot >= 0)
        director->wall[slot] = NULL;
    for (int i = 0; i < SHOTS_REMEMBERED; i++)
        if (director->earlier[i] == table)
            director->earlier[i] = NULL;
    if (director->shown != table)
        return;
    director->shown = NULL;
    director->why = NULL;
}
