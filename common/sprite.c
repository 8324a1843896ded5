#include "common/sprite.h"

#include <string.h>

uint32_t sprite_glyph(unsigned quadrants)
{
    static const uint32_t glyphs[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    return glyphs[quadrants & QUADRANTS_ALL];
}

static unsigned pixel_pair(const char *pixels, int column)
{
    return pixels ? (pixels[2 * column] == '#') | (pixels[2 * column + 1] == '#') << 1 : 0;
}

unsigned sprite_quadrants(const Sprite *sprite, int column, int row)
{
    const char *const *pair = &sprite->rows[2 * row];
    return pixel_pair(pair[0], column) | pixel_pair(pair[1], column) << 2;
}

void sprite_draw_many(Canvas *canvas, const Point *places, int count, const Sprite *sprite,
                      Style style)
{
    int columns = (int)strlen(sprite->rows[0]) / 2;
    for (int row = 0; row < SPRITE_MAX_ROWS / 2; row++) {
        for (int column = 0; column < columns; column++) {
            Cell cell = {sprite_glyph(sprite_quadrants(sprite, column, row)), style};
            for (int i = 0; i < count && cell.glyph != ' '; i++) {
                int x = places[i].x + column;
                int y = places[i].y + row;
                if (canvas_contains(canvas, x, y))
                    canvas->cells[y * canvas->width + x] = cell;
            }
        }
    }
}

void sprite_draw(Canvas *canvas, int x, int y, const Sprite *sprite, Style style)
{
    sprite_draw_many(canvas, &(Point){x, y}, 1, sprite, style);
}
