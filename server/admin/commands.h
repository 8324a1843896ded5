/* What the host can have a running server do. Each adds its answer, or its complaint, to `text`. */
#pragma once

#include "server/hub/hub.h"

void admin_commands_status(const Hub *hub, Buffer *text);
/* True if the bans have changed. */
bool admin_commands_ban(Hub *hub, const char *name, Buffer *text);
bool admin_commands_unban(Hub *hub, const char *name, Buffer *text);
