#include "client/terminal/surface.h"

#include "common/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMATTED_SIZE = 2048 };

Area surface_reset(Surface *surface, int width, int height)
{
    surface->spots = must_realloc(surface->spots, width * height * sizeof(Spot));
    surface->width = width;
    surface->height = height;
    for (int i = 0; i < width * height; i++)
        surface->spots[i] = (Spot){.glyph = ' ', .pen.style = style_fg(COLOUR_DEFAULT)};
    return (Area){surface, 0, 0, width, height};
}

void surface_free(Surface *surface)
{
    free(surface->spots);
    *surface = (Surface){0};
}

Area area_part(Area area, int x, int y, int width, int height)
{
    int left = clamp_int(x, 0, area.width);
    int top = clamp_int(y, 0, area.height);
    return (Area){area.surface, area.x + left, area.y + top,
                  clamp_int(x + width, left, area.width) - left,
                  clamp_int(y + height, top, area.height) - top};
}

Area area_row(Area area, int y)
{
    return area_part(area, 0, y, area.width, 1);
}

Area area_inset(Area area, int columns, int rows)
{
    return area_part(area, columns, rows, area.width - 2 * columns, area.height - 2 * rows);
}

Area area_middle(Area area, int width, int height)
{
    return area_part(area, (area.width - width) / 2, (area.height - height) / 2, width, height);
}

static Spot *spot_at(Area area, int x, int y)
{
    if (x < 0 || x >= area.width || y < 0 || y >= area.height)
        return NULL;
    return &area.surface->spots[(area.y + y) * area.surface->width + area.x + x];
}

void area_put(Area area, int x, int y, uint32_t glyph, Pen pen)
{
    Spot *spot = spot_at(area, x, y);
    if (!spot)
        return;
    /* Covering half of a wide character blanks the other half. */
    if (spot->glyph == 0)
        spot[-1] = (Spot){.glyph = ' ', .pen = spot[-1].pen};
    if (area.x + x + 1 < area.surface->width && spot[1].glyph == 0)
        spot[1].glyph = ' ';
    *spot = (Spot){.glyph = glyph, .pen = pen};
}

void area_fill(Area area, uint32_t glyph, Pen pen)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            area_put(area, x, y, glyph, pen);
}

void area_tint(Area area, Pen pen)
{
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Spot *spot = spot_at(area, x, y);
            spot->glyph = spot->pen.flags & PEN_INK ? ' ' : spot->glyph;
            spot->pen = pen;
        }
    }
}

/* Joiners and variation selectors are dropped: terminals disagree on the width of the result. */
static void add_mark(Spot *spot, uint32_t mark)
{
    if (!spot || mark == 0x200D || (mark >= 0xFE00 && mark <= 0xFE0F))
        return;
    for (int i = 0; i < SPOT_MAX_MARKS; i++) {
        if (!spot->marks[i]) {
            spot->marks[i] = mark;
            return;
        }
    }
}

static uint32_t next_printable(const char **text)
{
    uint32_t code = utf8_next(text);
    return utf8_is_control(code) ? '?' : code;
}

static int put_run(Area area, int x, int y, Pen pen, const char *text, const char *end)
{
    Spot *last = NULL;
    for (const char *character_end = text; text < end;) {
        int needed = text == character_end ? utf8_next_character(&character_end) : 0;
        uint32_t code = next_printable(&text);
        int columns = utf8_code_columns(code);
        if (columns == 0) {
            add_mark(last, code);
            continue;
        }
        if (x + max_int(needed, columns) > area.width) {
            if (last)
                area_put(area, min_int(x, area.width - 1), y, U'…', pen);
            return area.width;
        }
        last = spot_at(area, x, y);
        if (last && columns == 2)
            area_put(area, x + 1, y, ' ', pen);
        area_put(area, x, y, code, pen);
        if (last && columns == 2)
            last[1].glyph = 0;
        x += columns;
    }
    return x;
}

int area_text(Area area, int x, int y, Pen pen, const char *text)
{
    return put_run(area, x, y, pen, text, text + strlen(text));
}

int area_printf(Area area, int x, int y, Pen pen, const char *format, ...)
{
    char text[FORMATTED_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return area_text(area, x, y, pen, text);
}

void area_text_centred(Area area, int y, Pen pen, const char *text)
{
    area_text(area, max_int(0, (area.width - utf8_columns(text)) / 2), y, pen, text);
}

int area_text_right(Area area, int y, Pen pen, const char *text)
{
    int x = max_int(0, area.width - utf8_columns(text));
    area_text(area, x, y, pen, text);
    return x;
}

/* Where the first line of `text` ends. It takes at least one character, so wrapping always ends. */
static const char *line_end(const char *text, int columns)
{
    const char *at = text;
    const char *last_space = NULL;
    while (*at && *at != '\n') {
        const char *start = at;
        if (*at == ' ' && at > text)
            last_space = at;
        columns -= utf8_next_character(&at);
        if (columns < 0 && start > text)
            return last_space ? last_space : start;
    }
    return at;
}

int area_paragraph(Area area, int x, int y, Pen pen, const char *text)
{
    while (*text) {
        const char *end = line_end(text, area.width - x);
        put_run(area, x, y++, pen, text, end);
        text = end + (*end == '\n' ? 1 : strspn(end, " "));
    }
    return y;
}
