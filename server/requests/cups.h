/* What requests mean in a cup, where that differs. Each may refuse the request. */
#pragma once

#include "server/rooms/room.h"
#include "server/session/request.h"

/* The request's `cup`, and the settings that go with one. */
bool cups_read_plan(Request *request, CupPlan *plan, Settings *settings);
/* False while a round runs, for a request that would show its seed or help with it. */
bool cups_allow(Request *request, const char *what);

void cups_start(Request *request);
void cups_step(Request *request, int ticks);
/* For `freeze` and `resume`. False if they have their usual meaning. */
bool cups_hold(Request *request, bool held);
