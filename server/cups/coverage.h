/* What a cup's watchers see and hear of it: the table on its screen, and who takes the lead. */
#pragma once

#include "server/cups/cup.h"

/* Call it on each beat, and when a stage begins. */
void coverage_update(Cup *cup);
