/* Turns inputs that were loaded from the disk back into a timeline, a little at a time. What
 * another timeline in memory has in common with it is shared, rather than played again. */
#pragma once

#include "server/hub/accounts.h"

/* A zeroed Rebuild holds nothing. The loader fills in `timeline`, with a log that is ahead of it.
 */
typedef struct {
    Timeline timeline;
    Playhead head;
    Account *account;
    bool damaged; /* the timeline ends where its inputs stopped making sense */
} Rebuild;

/* On the loop, once it is loaded. The Rebuild must stay where it is from now on. */
void rebuild_begin(Hub *hub, Rebuild *rebuild, const Payer *payer);
/* Does a short stretch of the work. True once all is done. */
bool rebuild_advance(Hub *hub, Rebuild *rebuild);
/* Frees all that is left: the timeline too, unless that was taken and zeroed. */
void rebuild_free(Hub *hub, Rebuild *rebuild);
