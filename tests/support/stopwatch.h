/* The benchmarks' clock: this thread's processor time, which other programs' load adds little to.
 */
#pragma once

#include <time.h>

static inline double stopwatch_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
