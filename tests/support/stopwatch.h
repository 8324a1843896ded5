/* The benchmarks' clocks. */
#pragma once

#include <time.h>

static inline double stopwatch_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* This thread's processor time, which other programs' load adds little to. */
static inline double stopwatch_ms(void)
{
    return stopwatch_read(CLOCK_THREAD_CPUTIME_ID) * 1e3;
}

static inline double stopwatch_wall_seconds(void)
{
    return stopwatch_read(CLOCK_MONOTONIC);
}
