/* What the host can have a running server do. */
#pragma once

#include "server/hub/hub.h"

/* Each adds its answer, or its complaint, to `text`. */
/* True if the bans have changed. */
bool admin_commands_ban(Hub *hub, const char *name, Buffer *text);
bool admin_commands_unban(Hub *hub, const char *name, Buffer *text);

/* A job that takes a run, or else all of a name's, off the boards. */
Job *admin_commands_remove(Hub *hub, const char *run, const char *name);
/* Once that has finished. False if there was nothing to remove. */
bool admin_commands_report_removal(const Job *job, Buffer *text);
