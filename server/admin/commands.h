/* What the host can have a running server do. */
#pragma once

#include "server/hub/hub.h"

/* Each adds its answer, or its complaint, to `text`. */
/* True if the bans have changed. With `whole_address`, the name may be an address itself. */
bool admin_commands_ban(Hub *hub, const char *name, bool whole_address, Buffer *text);
bool admin_commands_unban(Hub *hub, const char *name, Buffer *text);
/* Opens a local server to the network, or closes it. */
bool admin_commands_set_open(Hub *hub, bool open, Buffer *text);

/* Begins to take a run, or else all of a name's, off the boards, or to delete them. Returns a job
 * that `waiter` awaits. */
Job *admin_commands_remove(Hub *hub, const char *run, const char *name, bool deletes, Task *waiter);
/* Once that has finished. False if there was nothing to remove. */
bool admin_commands_report_removal(const Job *job, Buffer *text);
