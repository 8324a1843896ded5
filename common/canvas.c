#include "common/canvas.h"

#include "common/utf8.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Cell blank = {' ', {COLOUR_DEFAULT, COLOUR_DEFAULT}};

/* By doubling, since memcpy is faster than any loop here. */
static void fill(Cell *cells, int count, Cell cell)
{
    enum { BY_LOOP = 16 };
    for (int i = 0; i < count && i < BY_LOOP; i++)
        cells[i] = cell;
    for (int done = BY_LOOP; done < count; done *= 2)
        memcpy(cells + done, cells, min_int(done, count - done) * sizeof(Cell));
}

void canvas_reset(Canvas *canvas, int width, int height)
{
    assert(width >= 0 && width <= CANVAS_MAX_WIDTH && height >= 0 && height <= CANVAS_MAX_HEIGHT);
    int count = width * height;
    if (count > canvas->capacity) {
        canvas->cells = must_realloc(canvas->cells, count * sizeof(Cell));
        canvas->capacity = count;
    }
    canvas->width = width;
    canvas->height = height;
    canvas->strays = 0;
    for (int seat = 0; seat < CANVAS_MAX_FOCUS; seat++)
        canvas->focus[seat] = (Point){width / 2, height / 2};
    fill(canvas->cells, count, blank);
}

void canvas_fill_row(Canvas *canvas, int y, uint32_t glyph, Style style)
{
    canvas_put(canvas, 0, y, glyph, style);
    if (canvas_contains(canvas, 0, y))
        fill(canvas->cells + y * canvas->width, canvas->width, canvas_get(canvas, 0, y));
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Cell canvas_get(const Canvas *canvas, int x, int y)
{
    return canvas_contains(canvas, x, y) ? canvas->cells[y * canvas->width + x] : blank;
}

int canvas_text(Canvas *canvas, int x, int y, Style style, const char *text)
{
    while (*text)
        canvas_put(canvas, x++, y, utf8_next(&text), style);
    return x;
}

int canvas_printf(Canvas *canvas, int x, int y, Style style, const char *format, ...)
{
    char text[CANVAS_MAX_WIDTH];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return canvas_text(canvas, x, y, style, text);
}

bool canvas_text_centred(Canvas *canvas, int y, Style style, const char *text)
{
    int spare = canvas->width - utf8_columns(text);
    if (spare >= 0)
        canvas_text(canvas, spare / 2, y, style, text);
    return spare >= 0;
}

void canvas_ghost_text(Canvas *canvas, int x, int y, const char *text, uint32_t backdrop)
{
    for (; *text; x++) {
        uint32_t glyph = utf8_next(&text);
        Cell under = canvas_get(canvas, x, y);
        if (canvas_contains(canvas, x, y) && (cell_equal(under, blank) || under.glyph == backdrop))
            canvas_put(canvas, x, y, glyph, style_fg(COLOUR_GHOST));
    }
}

void canvas_box(Canvas *canvas, int x, int y, int width, int height, Style style,
                const char *glyphs)
{
    int right = x + width - 1;
    int bottom = y + height - 1;
    canvas_put(canvas, x, y, utf8_next(&glyphs), style);
    canvas_put(canvas, right, y, utf8_next(&glyphs), style);
    canvas_put(canvas, x, bottom, utf8_next(&glyphs), style);
    canvas_put(canvas, right, bottom, utf8_next(&glyphs), style);
    uint32_t across = utf8_next(&glyphs);
    for (int column = x + 1; column < right; column++) {
        canvas_put(canvas, column, y, across, style);
        canvas_put(canvas, column, bottom, across, style);
    }
    uint32_t upright = utf8_next(&glyphs);
    for (int row = y + 1; row < bottom; row++) {
        canvas_put(canvas, x, row, upright, style);
        canvas_put(canvas, right, row, upright, style);
    }
}

/* A cell holds one narrow character, so a name with any other goes by its number. */
static bool is_narrow(const char *name)
{
    while (*name)
        if (utf8_code_columns(utf8_next(&name)) != 1)
            return false;
    return true;
}

int canvas_seat_name(Canvas *canvas, int x, int y, Style style, int seat, int columns)
{
    const char *name = canvas->names ? canvas->names[seat] : NULL;
    if (!name || !is_narrow(name))
        return canvas_printf(canvas, x, y, style, "P%d", seat + 1);
    for (int end = x + max_int(2, columns); *name && x < end;)
        canvas_put(canvas, x++, y, utf8_next(&name), style);
    return x;
}
