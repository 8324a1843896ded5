/* Steps for a request that names a stored run. Each may refuse it, or have it called again. */
#pragma once

#include "server/hub/loading.h"
#include "server/session/request.h"

/* Makes the job for a request that needs more than a plain Loading. */
typedef Loading *LoadingMaker(Hub *hub, const Payer *payer, const char *id);

/* The run that the field names, once it is loaded and the request has a slice. `make` may be
 * NULL. */
Loading *stored_runs_find(Request *request, const char *field, LoadingMaker *make);
/* False while there is more to play through, or if it is damaged. */
bool stored_runs_play_through(Request *request, Loading *loading);
