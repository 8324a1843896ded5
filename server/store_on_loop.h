/* Joins the store to the hub and the loop: what was kept comes back, and finished jobs get home. */
#pragma once

#include "server/hub/hub.h"

#include <uv.h>

/* A zeroed StoreOnLoop is closed. */
typedef struct {
    Hub *hub;
    uv_async_t alarm;
} StoreOnLoop;

/* Close it even if this fails. */
bool store_on_loop_open(StoreOnLoop *store_on_loop, uv_loop_t *loop, Hub *hub, const char *folder,
                        Problem *problem);
/* Waits for the disk to have everything. The hub goes on without a store. */
void store_on_loop_close(StoreOnLoop *store_on_loop);
