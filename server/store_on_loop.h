/* Joins the store to the hub and the loop: what was kept comes back, and finished jobs get home. */
#pragma once

#include "server/hub/hub.h"

#include <uv.h>

/* A zeroed Keeping is closed. */
typedef struct {
    Hub *hub;
    uv_async_t alarm;
} Keeping;

/* Close it even if this fails. */
bool keeping_open(Keeping *keeping, uv_loop_t *loop, Hub *hub, const char *folder,
                  Problem *problem);
/* Waits for the disk to have everything. The hub goes on without a store. */
void keeping_close(Keeping *keeping);
