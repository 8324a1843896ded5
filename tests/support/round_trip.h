/* Checks that a run survives each of the forms in which it is kept. They abort if it doesn't. */
#pragma once

#include "server/history/replay.h"

/* replay_read, from memory. A refusal must name its line. */
bool round_trip_read(const Buffer *file, Replay *replay);
void round_trip_through_file(const Replay *replay);
void round_trip_through_packing(const Timeline *timeline);
