/* Steps that several requests share on the way into a room. Each may refuse the request. */
#pragma once

#include "server/hub/loading.h"
#include "server/rooms/room.h"
#include "server/session/request.h"

/* False while the room is still asleep: the handler is then called again. */
bool entering_await_waking(Request *request, Room *room);
/* Whether the budget for history lets the caller have another, or lets their room play on. */
bool entering_check_memory(Request *request);
bool entering_check_growth(Request *request);
/* Asks a careful caller first, if being shown more of that seed, or that run, has a price. */
bool entering_check_sight(Request *request, const Setup *setup);
bool entering_check_stored_sight(Request *request, const Loading *loading);
/* Checks that the caller may open this room, and closes any waiting room that stands in its way.
 * `name` may be NULL, and a private room ignores it. Call it last: once it says yes, the room must
 * be made. */
bool entering_make_space(Request *request, const char *name, const Settings *settings);
/* A new room, on the caller's account. */
Room *entering_open(Request *request, const char *name, const Settings *settings, const Run *run);
/* Moves the caller into the room, and says so in the reply. */
void entering_finish(Request *request, Room *room, int seat, View view);
