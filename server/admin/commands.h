/* What the host can have a running server do. Each adds its answer, or its complaint, to `text`. */
#pragma once

#include "server/hub/hub.h"

void orders_status(const Hub *hub, Buffer *text);
/* True if the bans have changed. */
bool orders_ban(Hub *hub, const char *name, Buffer *text);
bool orders_unban(Hub *hub, const char *name, Buffer *text);
