/* A timeline's inputs as the database keeps them: a count of ticks, then each seat's PackedInput
 * for those ticks, again and again. Every number is in groups of seven bits, the lowest first, with
 * the top bit set on all bytes but its last. */
#pragma once

#include "server/history/timeline.h"

/* Adds the inputs of every tick after that one. */
void packing_add(Buffer *out, const Timeline *timeline, int after_tick);
/* Records them from a playhead at the end. False at the first that makes no sense. */
bool packing_play(Timeline *timeline, Playhead *head, const uint8_t *bytes, size_t size);
