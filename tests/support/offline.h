/* A hub with no sockets and no clock: time passes only when a test says so. */
#pragma once

#include "server/hub/arcade.h"

/* Its secrets, and so its tokens, tickets and games' seeds, all follow from `seed`. */
void offline_init(Hub *hub, const HubSettings *settings, uint64_t seed);
/* Lets `span` pass and runs what falls due, each task taking `task_time`. Returns how many ran. */
int offline_run(Hub *hub, Time span, Time task_time);

/* One task of that; or else, returning false, it lets time pass until the next or until `end`. */
bool offline_run_one(Hub *hub, Time end, Time task_time);
