/* A relay's answers. Most requests go on to the server, one at a time but for keys. Beats, and time
 * travel in private, stay here. */
#pragma once

#include "server/session/dispatch.h"

/* A table with the same requests as the server's. Release it with free(). */
Verb *relay_requests_new(const Verb *servers);
