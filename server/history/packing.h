/* A timeline's inputs as the database keeps them: a count of ticks, then each seat's PackedInput
 * for those ticks, again and again. Every number is in groups of seven bits, the lowest first, with
 * the top bit set on all bytes but its last. */
#pragma once

#include "server/history/input_log.h"

/* Adds the inputs of the ticks after `from`, up to `to`. */
void packing_add(Buffer *out, const InputLog *log, int from, int to);
/* Adds packed inputs to the log. False at the first that the game has no keys for, or that would
 * make the run too long. Whether the moves are legal shows only in playing them. */
bool packing_read(InputLog *log, const Game *game, const uint8_t *bytes, size_t size);
