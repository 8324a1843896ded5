/* Repeatable random numbers (SplitMix64), small enough to live in a game's state.
 * Stored runs depend on every number that this gives, so it never changes. */
#pragma once

#include "common/base.h"

typedef struct {
    uint64_t state;
} Rng;

/* Any text makes a seed (by FNV-1a). */
uint64_t rng_seed_from_text(const char *text);

/* C leaves the order of a call's arguments and of an initialiser's values open. Draw at most one
 * number per statement, or compilers will disagree. */
uint64_t rng_next(Rng *rng);
/* 0 to bound - 1. */
int rng_below(Rng *rng, int bound);
/* low to high, both included. */
int rng_between(Rng *rng, int low, int high);
