/* The picture that screens draw. Text becomes cells only here, so widths are counted once, nothing
 * strays outside its area, and no control character gets through. */
#pragma once

#include "common/canvas.h"

/* PEN_INK is black on white whatever the terminal's colours are, for a camera to read. */
enum { PEN_BOLD = 1, PEN_REVERSE = 2, PEN_FAINT = 4, PEN_INK = 8, SPOT_MAX_MARKS = 2 };

typedef struct {
    Style style;
    unsigned flags;
} Pen;

/* One cell of the terminal. The second column of a wide character has glyph 0. */
typedef struct {
    uint32_t glyph;
    uint32_t marks[SPOT_MAX_MARKS]; /* combining characters, or 0 */
    Pen pen;
} Spot;

/* A zeroed Surface is empty and ready. */
typedef struct {
    int width, height;
    Spot *spots; /* row by row */
    bool ascii;  /* glyphs will be shown by their ASCII stand-ins */
    bool coarse; /* half blocks can't be shown */
} Surface;

/* A rectangle of a surface. Drawing counts from its corner and is cut off at its edges. */
typedef struct {
    Surface *surface;
    int x, y, width, height;
} Area;

/* Makes it blank at this size, and returns the whole of it. */
Area surface_reset(Surface *surface, int width, int height);
void surface_free(Surface *surface);

/* These give only as much as lies within `area`. */
Area area_part(Area area, int x, int y, int width, int height);
Area area_row(Area area, int y);
Area area_inset(Area area, int columns, int rows);
Area area_middle(Area area, int width, int height);

/* `glyph` must be one column wide. */
void area_put(Area area, int x, int y, uint32_t glyph, Pen pen);
void area_fill(Area area, uint32_t glyph, Pen pen);
/* Redraws what is there with another pen. Ink means nothing in another, and is wiped. */
void area_tint(Area area, Pen pen);
/* Both return the column after the text, which ends in "…" if it doesn't fit. */
int area_text(Area area, int x, int y, Pen pen, const char *text);
int area_printf(Area area, int x, int y, Pen pen, const char *format, ...) PRINTF_LIKE(5, 6);
void area_text_centred(Area area, int y, Pen pen, const char *text);
/* Returns the column at which the text starts. */
int area_text_right(Area area, int y, Pen pen, const char *text);
/* Breaks text between words and at newlines. Returns the row after it, visible or not. */
int area_paragraph(Area area, int x, int y, Pen pen, const char *text);
