/* How a relay knows that its game is the server's. */
#pragma once

#include "server/history/timeline.h"

/* Of the picture and the scores there. A state's own bytes would include padding. `scratch` is a
 * canvas to draw on. */
uint32_t checksum_of_tick(const Timeline *timeline, const Playhead *head, Canvas *scratch);
