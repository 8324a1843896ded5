/* A real store for a simulated hub. Its threads are waited for, so its jobs take no time. */
#pragma once

#include "server/hub/hub.h"

/* Brings back what the folder holds. The rooms are left asleep. */
void disk_open(Hub *hub, const char *folder);
/* Wakes them all, without letting time pass. */
void disk_wake_rooms(Hub *hub);
/* While it is full, every write fails. */
void disk_set_full(bool full);

/* These do nothing to a hub without a store. */
void disk_catch_up(Hub *hub);
void disk_close(Hub *hub);
/* Closes it as a kill would: what the journal hasn't handed over is lost. */
void disk_crash(Hub *hub);
/* The first column of that query's last row. */
int64_t disk_ask(Hub *hub, const char *sql, const char *value);
/* Calls `visit` with the first column of each row. */
void disk_visit(Hub *hub, const char *sql, void (*visit)(const void *context, const char *text),
                const void *context);
