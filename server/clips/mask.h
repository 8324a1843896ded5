/* How much ink each pixel of a rectangle has, from 0 to 255, row by row. */
#pragma once

#include "common/base.h"

enum { FULL_INK = 255 };

typedef struct {
    int width, height;
    uint8_t *ink;
} Mask;

/* It keeps the darker of the two, and ignores a pixel that is outside. */
static inline void mask_put(Mask mask, int x, int y, int ink)
{
    if (x >= 0 && x < mask.width && y >= 0 && y < mask.height && mask.ink[y * mask.width + x] < ink)
        mask.ink[y * mask.width + x] = (uint8_t)ink;
}
