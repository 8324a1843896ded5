/* A room's link, in the three forms that the reply to `invite` has. */
#pragma once

#include "server/session/request.h"

/* Adds `url`, `short`, `qr` and `reach` to the reply, in place of any that it has. It may refuse.
 */
void invitation_add(Request *request, const char *room, bool takes_players);
/* Only a relay knows where its visitors reach it. So a server without a public URL adds just the
 * path, and the relay makes the whole of it. */
void invitation_add_path(Request *request, const char *room, bool takes_players);
void invitation_complete(Request *request);
