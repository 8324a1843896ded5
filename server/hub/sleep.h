/* A room that comes back after a restart sleeps: it has its people, but its history stays on the
 * disk until someone wants it. So the server starts as fast with long games as with none. Nothing
 * may enter or change a sleeping room. */
#pragma once

#include "server/hub/hub.h"

/* `shown` is what the room showed when it was last written. */
void sleep_begin(Room *room, const FrameInfo *shown);
/* True if the room is awake. Otherwise it starts to wake, and the caller asks again later. If the
 * last try failed, `*failure` says why. */
bool sleep_wake(Room *room, const char **failure);
/* For a room that is waking: the Waiters to wake when it has, or has failed to, or has closed. */
List *sleep_waiters(Room *room);
/* For a room that closes. */
void sleep_cancel(Room *room);
/* As room_describe and table_is_unfinished, asleep or not. */
void sleep_describe(Room *room, cJSON *fields);
bool sleep_is_unfinished(Room *room);
