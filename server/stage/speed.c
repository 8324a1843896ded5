#include "server/stage/speed.h"

/* A slower game may take this many steps a second, so that it doesn't leap. */
enum { SMOOTH_HZ = 10, AGAIN_SECONDS = 5 };

static int64_t tick_rate(const Timeline *timeline, int speed)
{
    return (int64_t)timeline_pace_hz(timeline) * speed;
}

int speed_step_rate(const Timeline *timeline, int speed)
{
    return min_int((int)tick_rate(timeline, speed),
                   max_int(timeline_pace_hz(timeline), SMOOTH_HZ) * NORMAL_SPEED);
}

int speed_ticks_in(const Timeline *timeline, int speed, Time time)
{
    int64_t ticks = time * tick_rate(timeline, speed) / NORMAL_SPEED / SECOND;
    return ticks < MAX_RUN_TICKS ? (int)ticks : MAX_RUN_TICKS;
}

Time speed_time_for(const Timeline *timeline, int speed, int ticks)
{
    int64_t rate = tick_rate(timeline, speed);
    return (ticks * SECOND * NORMAL_SPEED + rate - 1) / rate;
}

int speed_again_from(const Timeline *timeline, int tick)
{
    return max_int(0, tick - AGAIN_SECONDS * timeline_pace_hz(timeline));
}
