/* A clip's one table of colours: the page's own (client/web/paint/colours.js) as they are first
 * used, with the blends that soften a glyph's edges. */
#pragma once

#include "common/canvas.h"

enum { PALETTE_SIZE = 256, PALETTE_CLEAR = 0, TONES = 5 };

/* A zeroed one is ready. PALETTE_CLEAR stands for a pixel that stays as it was. */
typedef struct {
    uint32_t colours[PALETTE_SIZE]; /* 0xRRGGBB */
    int last;
} Palette;

/* The nearest tone to that much ink: from 0 for the paper, to TONES - 1. */
uint8_t palette_tone_of(int ink);
/* The index of that tone of the style. Once the table is full, it is the nearest that there is. */
uint8_t palette_find(Palette *palette, Style style, int tone);
