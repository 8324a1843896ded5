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

void sprite_draw(Canvas *canvas, int x, int y, const Sprite *sprite, Style style)
{
    int first = max_int(0, -x);
    int columns = min_int((int)strlen(sprite->rows[0]) / 2, canvas->width - x);
    int rows = min_int(SPRITE_MAX_ROWS / 2, canvas->height - y);
    for (int row = max_int(0, -y); row < rows; row++) {
        Cell *line = &canvas->cells[(y + row) * canvas->width];
        for (int column = first; column < columns; column++) {
            unsigned quadrants = sprite_quadrants(sprite, column, row);
            if (quadrants)
                line[x + column] = (Cell){sprite_glyph(quadrants), style};
        }
    }
}
