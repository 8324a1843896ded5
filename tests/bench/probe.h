/* One connection on a thread of its own, which notes when each tick's frame arrives. Busy bots
 * can't blur its times. */
#pragma once

#include "tests/bench/subject.h"

#include <uv.h>

enum { PROBE_HZ = 30, PROBE_TICKS = 120 * PROBE_HZ };

typedef struct {
    int socket;
    uv_thread_t thread;
    double arrivals[PROBE_TICKS]; /* by tick; 0 for one that never came */
} Probe;

/* Plays an endless game at PROBE_HZ, in the room "probe". It returns once the room is there. */
Probe *probe_play(const Subject *subject);
Probe *probe_watch(const Subject *subject, const char *room);
/* After this, `arrivals` may be read. Release the probe with free(). */
void probe_stop(Probe *probe);

/* Both are in ticks, and are the 95th percentile over the frames that arrived after `since`. */
double probe_gap(const Probe *probe, double since);
double probe_lag(const Probe *probe, const Probe *leader, double since);

/* A field of the server's `stats`. */
int64_t probe_stat(const Subject *subject, const char *name);
