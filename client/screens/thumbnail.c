#include "client/screens/thumbnail.h"

#include "common/braille.h"

static bool is_digit(Cell cell)
{
    return cell.glyph >= '0' && cell.glyph <= '9';
}

/* Specks are a backdrop, and would fill the picture. */
static bool is_ink(Cell cell)
{
    return cell.style.bg != COLOUR_DEFAULT ||
           (cell.glyph != ' ' && cell.glyph != U'·' && cell.glyph != '.');
}

static int colour_of(Cell cell)
{
    bool is_solid = cell.glyph == U'█' || cell.style.bg == COLOUR_DEFAULT;
    return is_solid ? cell.style.fg : cell.style.bg;
}

static void draw_dots(const Canvas *canvas, int scale, Canvas *small)
{
    BraillePen pen = {small, .width = small->width * BRAILLE_ACROSS,
                      .height = small->height * BRAILLE_DOWN};
    for (int y = 0; y < canvas->height; y++) {
        int top = y * BRAILLE_DOWN / scale;
        int bottom = max_int(top, (y + 1) * BRAILLE_DOWN / scale - 1);
        for (int x = 0; x < canvas->width; x++) {
            Cell cell = canvas_get(canvas, x, y);
            int across = x * BRAILLE_ACROSS / scale;
            pen.colour = colour_of(cell);
            if (is_ink(cell))
                braille_line(&pen, (Point){across, top}, (Point){across, bottom});
        }
    }
}

/* A number on the board, such as a puzzle's, is worth more than its dots. The first and last rows
 * are left out, since the label has the score. */
static void draw_numbers(const Canvas *canvas, int scale, Canvas *small)
{
    for (int y = 1; y < canvas->height - 1; y++) {
        for (int x = 0, to = 0; x < canvas->width; x++) {
            Cell cell = canvas_get(canvas, x, y);
            to = is_digit(canvas_get(canvas, x - 1, y)) ? to + 1 : x / scale;
            if (is_digit(cell))
                canvas_put(small, to, y / scale, cell.glyph, cell.style);
        }
    }
}

void thumbnail_draw(const Canvas *canvas, int scale, Area area)
{
    Canvas small = {0};
    canvas_reset(&small, (canvas->width + scale - 1) / scale, (canvas->height + scale - 1) / scale);
    draw_dots(canvas, scale, &small);
    draw_numbers(canvas, scale, &small);
    area = area_middle(area, small.width, small.height);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Cell cell = canvas_get(&small, x, y);
            area_put(area, x, y, cell.glyph, (Pen){cell.style, 0});
        }
    }
    canvas_free(&small);
}
