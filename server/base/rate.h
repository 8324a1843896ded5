/* Two ways to limit how often something happens. Zeroed, both start with their full allowance. */
#pragma once

#include "server/base/agenda.h"

/* A steady rate with bursts. It keeps only the time at which its allowance will be full again. */
typedef struct {
    Time full_at;
} Bucket;

bool rate_take(Bucket *bucket, Time now, int per_second, int burst);

/* For work of which there may be one part in `shares` of the time. False once it is over a second
 * ahead of that; and it is then never more than two ahead. */
bool rate_spend(Bucket *bucket, Time now, Time cost, int shares);
/* At most `count` in any `span`. `free_at` has `count` entries: when each may be used again. */
bool rate_window_has_room(const Time free_at[], int count, Time now);
void rate_window_use(Time free_at[], int count, Time now, Time span);
