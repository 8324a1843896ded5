#include "server/base/rate.h"

bool rate_take(Bucket *bucket, Time now, int per_second, int burst)
{
    Time cost = SECOND / per_second;
    Time full_at = max_time(bucket->full_at, now) + cost;
    if (full_at - now > cost * burst)
        return false;
    bucket->full_at = full_at;
    return true;
}

bool rate_spend(Bucket *bucket, Time now, Time cost, int shares)
{
    Time ahead = (bucket->full_at > now ? bucket->full_at - now : 0) + cost * shares;
    bucket->full_at = now + min_time(ahead, 2 * SECOND);
    return ahead <= SECOND;
}

static int earliest(const Time free_at[], int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (free_at[i] < free_at[best])
            best = i;
    return best;
}

bool rate_window_has_room(const Time free_at[], int count, Time now)
{
    return free_at[earliest(free_at, count)] <= now;
}

void rate_window_use(Time free_at[], int count, Time now, Time span)
{
    free_at[earliest(free_at, count)] = now + span;
}
