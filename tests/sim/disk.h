/* A real store for a simulated hub. Its threads are waited for, so its jobs take no time. */
#pragma once

#include "server/hub/hub.h"

/* Brings back what the folder holds. */
void disk_open(Hub *hub, const char *folder);
/* Both do nothing to a hub without a store. */
void disk_catch_up(Hub *hub);
void disk_close(Hub *hub);
