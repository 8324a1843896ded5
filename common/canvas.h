/* A grid of coloured characters, one column each. A zeroed Canvas is empty and ready. */
#pragma once

#include "common/base.h"

#include <string.h>

enum {
    CANVAS_MAX_WIDTH = 512,
    CANVAS_MAX_HEIGHT = 256,
    CANVAS_MAX_FOCUS = 8, /* one for each seat that a game can have */
    COLOUR_GHOST = 242,
    COLOUR_DEFAULT = -1, /* the terminal's own; the rest are xterm's 0 to 255 */
};

typedef struct {
    int x, y;
} Point;

typedef struct {
    int16_t fg, bg;
} Style;

/* A space always has the default fg, so cells that look the same have the same bytes. */
typedef struct {
    uint32_t glyph;
    Style style;
} Cell;

typedef struct {
    int width, height;
    Cell *cells; /* row by row */
    int capacity;
    Point focus[CANVAS_MAX_FOCUS]; /* per seat: what a small terminal should keep in view */
    /* These two are set for the time of one drawing, and outlast a reset. */
    const char *const *names; /* who plays each seat, or NULL */
    bool is_a_final;          /* of a cup, which has its own clock and settles ties itself */
    int strays;               /* cells put outside since the last reset, and ignored */
} Canvas;

static inline Style style_on(int fg, int bg)
{
    return (Style){(int16_t)fg, (int16_t)bg};
}

static inline Style style_fg(int fg)
{
    return style_on(fg, COLOUR_DEFAULT);
}

static inline bool cell_equal(Cell a, Cell b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline bool canvas_contains(const Canvas *canvas, int x, int y)
{
    return (unsigned)x < (unsigned)canvas->width && (unsigned)y < (unsigned)canvas->height;
}

static inline void canvas_put(Canvas *canvas, int x, int y, uint32_t glyph, Style style)
{
    if (!canvas_contains(canvas, x, y)) {
        canvas->strays++;
        return;
    }
    if (glyph == ' ')
        style.fg = COLOUR_DEFAULT;
    canvas->cells[y * canvas->width + x] = (Cell){glyph, style};
}

/* Makes it blank at this size, with every focus in the middle. */
void canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* Blank outside the canvas. */
Cell canvas_get(const Canvas *canvas, int x, int y);
void canvas_fill_row(Canvas *canvas, int y, uint32_t glyph, Style style);
/* Both return the column after the text. */
int canvas_text(Canvas *canvas, int x, int y, Style style, const char *text);
int canvas_printf(Canvas *canvas, int x, int y, Style style, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* In the middle of that row. False, with nothing drawn, if it is too long. */
bool canvas_text_centred(Canvas *canvas, int y, Style style, const char *text);
/* What to call a seat in at most that many columns: its player's name, or "P1". Returns the column
 * after it. */
int canvas_seat_name(Canvas *canvas, int x, int y, Style style, int seat, int columns);
/* Text in the ghost's colour, only in cells that are blank or show `backdrop`. */
void canvas_ghost_text(Canvas *canvas, int x, int y, const char *text, uint32_t backdrop);
/* The outline of a rectangle. `glyphs` are its four corners, then its two sides: "┌┐└┘─│". */
void canvas_box(Canvas *canvas, int x, int y, int width, int height, Style style,
                const char *glyphs);
