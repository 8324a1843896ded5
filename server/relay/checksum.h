/* How a relay knows that its game is the server's. */
#pragma once

#include "server/history/timeline.h"

/* Of the outcome and the latest cues there, which is quick; and given a canvas to draw on, of the
 * picture too. A state's own bytes would include padding. */
uint32_t checksum_of_tick(const Timeline *timeline, const Playhead *head, Canvas *scratch);
