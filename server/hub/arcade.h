/* Sets a hub up, and passes what its rooms report to the parts of it that care. */
#pragma once

#include "server/hub/hub.h"

void arcade_init(Hub *hub, const HubSettings *settings, const Secrets *secrets,
                 int64_t (*calendar)(void));
/* Its sessions must be gone. */
void arcade_free(Hub *hub);
