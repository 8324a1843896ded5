/* A request that carries what the user typed. If it would cost them something, they are asked. */
#pragma once

#include "client/commands/arguments.h"

/* Returns the exit code: 0, with the `ok` in `reply` for the caller to delete; or with NULL there.
 * `advice` ends the problem if what was named isn't found. */
int user_request_send(ClientState *client, cJSON *request, const char *advice, cJSON **reply,
                      Problem *problem);
