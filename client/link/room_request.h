/* Builds the requests that name a room, a game or a run. Sending them is left to the caller. */
#pragma once

#include "proto/protocol.h"

/* A `create` or a `configure`. With several seats, it makes a party. */
cJSON *room_request_game(const char *type, const cJSON *game);
/* The same for a cup, with the server's defaults. */
cJSON *room_request_cup(const char *type);
cJSON *room_request_join(const char *room, Role role);
/* For a room that we were told of, and no other that has been given its name since. */
cJSON *room_request_return(const cJSON *room, Role role);
/* A request of that type about a stored run, such as `open` or `continue`. */
cJSON *room_request_run(const char *type, const char *run);
cJSON *room_request_race(const char *run);
/* For a stored run's row, or else the description of a room that waits for us. */
cJSON *room_request_continue(const cJSON *unfinished);
/* A page of a cup's standings. A NULL `room` is ours. */
cJSON *room_request_standings(const char *room, int offset);
