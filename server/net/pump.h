/* Runs the hub's agenda on a libuv loop: one timer aimed at the next deadline, and short spells of
 * work between polls. With nothing on the agenda the process sleeps. */
#pragma once

#include "server/hub/hub.h"

#include <uv.h>

typedef struct {
    Hub *hub;
    uv_prepare_t before_poll;
    uv_timer_t alarm;
    uv_idle_t busy; /* while active, polling doesn't block */
    Time last_slice;
} Pump;

void pump_start(Pump *pump, uv_loop_t *loop, Hub *hub);
void pump_stop(Pump *pump);
/* Tells the hub the time. Every way in from the loop begins with this. */
void pump_set_clock(Hub *hub);
/* Every way in ends with this. One poll can report thousands of sockets, and a tick that falls due
 * meanwhile must not wait for them all. */
void pump_run_due_tasks(Pump *pump);
