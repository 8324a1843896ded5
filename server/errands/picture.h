/* A run's or a room's GIF, for whoever has its link. */
#pragma once

#include "server/errands/errand.h"

void picture_fetch(Hub *hub, Errand *errand);
