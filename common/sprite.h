/* Small pictures in one colour, drawn with quadrant blocks: two by two pixels to a cell. */
#pragma once

#include "common/canvas.h"

enum { SPRITE_MAX_ROWS = 4 };

/* A cell's pixels, as bits. */
enum {
    QUADRANT_TOP_LEFT = 1,
    QUADRANT_TOP_RIGHT = 2,
    QUADRANT_BOTTOM_LEFT = 4,
    QUADRANT_BOTTOM_RIGHT = 8,
    QUADRANTS_TOP = QUADRANT_TOP_LEFT | QUADRANT_TOP_RIGHT,
    QUADRANTS_BOTTOM = QUADRANT_BOTTOM_LEFT | QUADRANT_BOTTOM_RIGHT,
    QUADRANTS_ALL = QUADRANTS_TOP | QUADRANTS_BOTTOM,
};

/* Rows of pixels from the top, with '#' for a lit one. All have the same, even, length. */
typedef struct {
    const char *rows[SPRITE_MAX_ROWS];
} Sprite;

static inline uint32_t sprite_glyph(unsigned quadrants)
{
    static const uint32_t glyphs[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    return glyphs[quadrants & QUADRANTS_ALL];
}

/* The pixels of one of the sprite's cells. */
unsigned sprite_quadrants(const Sprite *sprite, int column, int row);
/* Puts its top left cell at (x, y). Cells that are unlit, or off the canvas, are left alone. */
void sprite_draw(Canvas *canvas, int x, int y, const Sprite *sprite, Style style);
/* The same at each of these places, reading the pixels only once. */
void sprite_draw_many(Canvas *canvas, const Point *places, int count, const Sprite *sprite,
                      Style style);
