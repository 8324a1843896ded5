/* Turns one board after another into pixels, as the page would paint them, above a caption. */
#pragma once

#include "server/clips/caption.h"
#include "server/clips/palette.h"

enum { LEAST_CLIP_WIDTH = 480 };

typedef struct {
    int x, y, width, height;
} Rectangle;

/* The part of a picture that has changed, as indices into the palette. */
typedef struct {
    Rectangle place;
    const uint8_t *pixels; /* row by row, until the painter is next used */
} Patch;

typedef struct Painter Painter;

/* For boards of that one's size. */
Painter *painter_new(const Canvas *board, const Caption *caption);
/* It takes NULL. */
void painter_free(Painter *painter);
Point painter_size(const Painter *painter);
const Palette *painter_palette(const Painter *painter);

/* Whether the board differs from the last that was painted. */
bool painter_sees_change(const Painter *painter, const Canvas *board);
/* Makes a few of the glyphs that it takes. Call it until it is true, and then paint. */
bool painter_prepare(Painter *painter, const Canvas *board);
/* The first patch is the whole picture, and none is empty. */
Patch painter_paint(Painter *painter, const Canvas *board);
