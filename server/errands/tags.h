/* The Open Graph tags of a run's or a room's page. */
#pragma once

#include "server/errands/errand.h"

/* The answer is always 200, and is empty where there is nothing to tell. */
void tags_fetch(Hub *hub, Errand *errand);
