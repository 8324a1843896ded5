/* Brings back what the disk kept of a hub. */
#pragma once

#include "server/hub/hub.h"

/* For store_load. Brings back the names, bans and daily attempts, and every room in the journal,
 * which is frozen and waits for its players and owner. */
void restore_hub(void *hub, Database *database);
