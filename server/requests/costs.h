/* What a request would cost its sender: a rank, a daily attempt, a game, a seat or a place in line.
 * One that is `careful` is refused with a question to put to them, so no client knows these rules.
 * Each is for a member of a room, and returns true if there is nothing to ask. */
#pragma once

#include "server/session/request.h"

bool costs_of_leaving(const Request *request, Problem *question);
bool costs_of_join(const Request *request, Problem *question);
bool costs_of_fork(const Request *request, Problem *question);
bool costs_of_key(const Request *request, Problem *question);
bool costs_of_retry(const Request *request, Problem *question);
bool costs_of_resume(const Request *request, Problem *question);
bool costs_of_restart(const Request *request, Problem *question);
bool costs_of_configure(const Request *request, Problem *question);
bool costs_of_admit(const Request *request, Problem *question);

/* For a request that could take a game off its board: refuses it if that game is somebody else's.
 */
bool costs_spare_player(Request *request);
