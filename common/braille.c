#include "common/braille.h"

#include <stdlib.h>

/* A glyph is BLANK plus a bit for each dot. */
enum { BLANK = 0x2800, ALL_DOTS = 0xFF };

static const uint8_t dot_bits[BRAILLE_DOWN][BRAILLE_ACROSS] = {
    {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

/* Nearly every dot is inside already, and is spared the division. */
static Point wrap_dot(const BraillePen *pen, Point dot)
{
    if (dot.x >= 0 && dot.x < pen->width && dot.y >= 0 && dot.y < pen->height)
        return dot;
    return (Point){wrap_int(dot.x, pen->width), wrap_int(dot.y, pen->height)};
}

static Point cell_of(const BraillePen *pen, Point inside)
{
    return (Point){pen->corner.x + inside.x / BRAILLE_ACROSS,
                   pen->corner.y + inside.y / BRAILLE_DOWN};
}

Point braille_cell(const BraillePen *pen, Point dot)
{
    return cell_of(pen, wrap_dot(pen, dot));
}

void braille_dot(const BraillePen *pen, Point dot)
{
    dot = wrap_dot(pen, dot);
    Point at = cell_of(pen, dot);
    Canvas *canvas = pen->canvas;
    if (!canvas_contains(canvas, at.x, at.y)) {
        canvas->strays++;
        return;
    }
    Cell *cell = &canvas->cells[at.y * canvas->width + at.x];
    uint32_t glyph = (cell->glyph & ~ALL_DOTS) == BLANK ? cell->glyph : BLANK;
    cell->glyph = glyph | dot_bits[dot.y % BRAILLE_DOWN][dot.x % BRAILLE_ACROSS];
    cell->style = style_fg(pen->colour);
}

/* Bresenham's line, always from the left. */
void braille_line(const BraillePen *pen, Point from, Point to)
{
    Point at = from.x <= to.x ? from : to;
    Point end = from.x <= to.x ? to : from;
    int across = end.x - at.x;
    int down = abs(end.y - at.y);
    int y_step = end.y < at.y ? -1 : 1;
    int error = across - down;
    for (int left = max_int(across, down); left >= 0; left--) {
        braille_dot(pen, at);
        int doubled = 2 * error;
        if (doubled >= -down) {
            error -= down;
            at.x++;
        }
        if (doubled <= across) {
            error += across;
            at.y += y_step;
        }
    }
}

void braille_polygon(const BraillePen *pen, Point centre, const Point corners[], int count)
{
    for (int i = 0, last = count - 1; i < count; last = i++)
        braille_line(pen, (Point){centre.x + corners[last].x, centre.y + corners[last].y},
                     (Point){centre.x + corners[i].x, centre.y + corners[i].y});
}
