/* Which table a cup's screen shows: the best placed that is in play, for several seconds at least.
 */
#pragma once

#include "server/cups/cup.h"

/* Call it on each beat of a round, and when a stage begins. */
void director_choose(Cup *cup);
