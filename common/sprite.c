#include "common/sprite.h"

#include <string.h>

enum { CELL_ROWS = SPRITE_MAX_ROWS / 2, MOST_AT_ONCE = 16 };

static unsigned pixel_pair(const char *pixels, int column)
{
    return pixels ? (pixels[2 * column] == '#') | (pixels[2 * column + 1] == '#') << 1 : 0;
}

unsigned sprite_quadrants(const Sprite *sprite, int column, int row)
{
    const char *const *pair = &sprite->rows[2 * row];
    return pixel_pair(pair[0], column) | pixel_pair(pair[1], column) << 2;
}

static bool fits(const Canvas *canvas, Point place, int columns)
{
    return canvas_contains(canvas, place.x, place.y) &&
           canvas_contains(canvas, place.x + columns - 1, place.y + CELL_ROWS - 1);
}

static void draw_clipped(Canvas *canvas, Point place, const Sprite *sprite, int columns,
                         Style style)
{
    for (int row = 0; row < CELL_ROWS; row++) {
        for (int column = 0; column < columns; column++) {
            unsigned quadrants = sprite_quadrants(sprite, column, row);
            if (quadrants && canvas_contains(canvas, place.x + column, place.y + row))
                canvas_put(canvas, place.x + column, place.y + row, sprite_glyph(quadrants), style);
        }
    }
}

/* Each corner is the top left cell of a place at which all of it fits. */
static void draw_whole(Cell *const corners[], int count, int width, const Sprite *sprite,
                       int columns, Style style)
{
    for (int row = 0; row < CELL_ROWS; row++) {
        const char *top = sprite->rows[2 * row];
        const char *bottom = sprite->rows[2 * row + 1];
        for (int column = 0; column < columns; column++) {
            unsigned quadrants = pixel_pair(top, column) | pixel_pair(bottom, column) << 2;
            if (!quadrants)
                continue;
            uint64_t cell; /* in one piece, so that each place takes one store */
            memcpy(&cell, &(Cell){sprite_glyph(quadrants), style}, sizeof cell);
            size_t offset = (size_t)row * width + column;
            for (Cell *const *corner = corners; corner < corners + count; corner++)
                memcpy(*corner + offset, &cell, sizeof cell);
        }
    }
}

void sprite_draw_many(Canvas *canvas, const Point *places, int count, const Sprite *sprite,
                      Style style)
{
    int columns = (int)strlen(sprite->rows[0]) / 2;
    Cell *corners[MOST_AT_ONCE];
    int whole = 0;
    for (const Point *place = places; place < places + count; place++)
        if (whole < MOST_AT_ONCE && fits(canvas, *place, columns))
            corners[whole++] = &canvas->cells[place->y * canvas->width + place->x];
        else
            draw_clipped(canvas, *place, sprite, columns, style);
    draw_whole(corners, whole, canvas->width, sprite, columns, style);
}

void sprite_draw(Canvas *canvas, int x, int y, const Sprite *sprite, Style style)
{
    sprite_draw_many(canvas, &(Point){x, y}, 1, sprite, style);
}
