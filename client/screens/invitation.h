/* Command lines and links that bring someone else to the same server. */
#pragma once

#include "client/link/target.h"

/* Adds the line that gives `arcade` these words: through SSH, if that is how a visitor came. */
void invitation_add(Buffer *line, const Target *target, const char *words);
/* Adds the link to that path of the server's page. False if it has none that others can reach. */
bool invitation_add_link(Buffer *line, const Target *target, const char *path);
/* Whether such a line works on this machine alone. */
bool invitation_is_local(const Target *target);
