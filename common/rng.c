#include "common/rng.h"

#include <assert.h>

uint64_t rng_seed_from_text(const char *text)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3U;
    return hash;
}

uint64_t rng_next(Rng *rng)
{
    uint64_t mixed = rng->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

int rng_below(Rng *rng, int bound)
{
    assert(bound > 0);
    return (int)(rng_next(rng) % (uint64_t)bound);
}

int rng_between(Rng *rng, int low, int high)
{
    return low + rng_below(rng, high - low + 1);
}
