#include "server/clips/painter.h"

#include "common/utf8.h"
#include "server/base/map.h"
#include "server/clips/font.h"
#include "server/clips/shapes.h"

#include <stdlib.h>

/* A unit is the width of a cell, which is twice as high. An even one halves without seams. */
enum { LARGEST_UNIT = 16, SMALLEST_UNIT = 2, BOARD_PIXELS = 420 * 1000, USUAL_PIXELS = 300 * 1000 };
enum { MARGIN = 8, GLYPHS_AT_A_TIME = 6 };
enum { CAPTION_PAPER = 234, TITLE_INK = 220, NAMES_INK = 252 };

struct Painter {
    int unit;
    Point size, corner; /* of the picture; and where the board begins in it */
    Canvas shown;
    bool has_painted;
    Palette palette;
    Map glyphs; /* a cell's tones, by its glyph */
    Caption caption;
    Mask strip;
    uint8_t *pixels;
};

typedef struct {
    char text[UTF8_MAX_BYTES + 1];
} GlyphKey;

/* A large board may take more pixels, to keep its cells legible. */
static int choose_unit(const Canvas *board)
{
    int unit = LARGEST_UNIT;
    while (unit > SMALLEST_UNIT && 2 * unit * unit * board->width * board->height >
                                       (unit > LARGEST_UNIT / 2 ? USUAL_PIXELS : BOARD_PIXELS))
        unit -= 2;
    return unit;
}

Painter *painter_new(const Canvas *board, const Caption *caption)
{
    Painter *painter = must_alloc(sizeof *painter);
    int unit = choose_unit(board);
    Point size = {max_int(LEAST_CLIP_WIDTH, board->width * unit + 2 * MARGIN),
                  board->height * 2 * unit + 2 * MARGIN + CAPTION_HEIGHT};
    *painter = (Painter){unit,
                         size,
                         {(size.x - board->width * unit) / 2, MARGIN},
                         .caption = *caption,
                         .strip = {size.x, CAPTION_HEIGHT, must_alloc(size.x * CAPTION_HEIGHT)},
                         .pixels = must_alloc(size.x * size.y)};
    canvas_reset(&painter->shown, board->width, board->height);
    return painter;
}

void painter_free(Painter *painter)
{
    if (!painter)
        return;
    canvas_free(&painter->shown);
    map_clear(&painter->glyphs);
    free(painter->strip.ink);
    free(painter->pixels);
    free(painter);
}

Point painter_size(const Painter *painter)
{
    return painter->size;
}

const Palette *painter_palette(const Painter *painter)
{
    return &painter->palette;
}

bool painter_sees_change(const Painter *painter, const Canvas *board)
{
    return memcmp(painter->shown.cells, board->cells, sizeof(Cell) * board->width * board->height);
}

static GlyphKey key_of(uint32_t glyph)
{
    GlyphKey key = {0};
    utf8_encode(glyph, key.text);
    return key;
}

static void make_glyph(Painter *painter, uint32_t glyph)
{
    int unit = painter->unit;
    GlyphKey key = key_of(glyph);
    Mask cell = {unit, 2 * unit, map_ensure(&painter->glyphs, key.text, 2 * unit * unit)};
    if (!shapes_draw(cell, glyph))
        font_draw_centred(cell, glyph, unit * 1.6, (int)(cell.height * 0.78 + 0.5));
    for (int at = 0; at < cell.width * cell.height; at++)
        cell.ink[at] = palette_tone_of(cell.ink[at]);
}

static const uint8_t *find_glyph(const Painter *painter, uint32_t glyph)
{
    GlyphKey key = key_of(glyph);
    return map_find(&painter->glyphs, key.text);
}

bool painter_prepare(Painter *painter, const Canvas *board)
{
    if (!caption_draw(&painter->caption, painter->strip))
        return false;
    for (int at = 0, made = 0; at < board->width * board->height; at++) {
        Cell cell = board->cells[at];
        if (cell_equal(cell, painter->shown.cells[at]) || find_glyph(painter, cell.glyph))
            continue;
        if (made++ == GLYPHS_AT_A_TIME)
            return false;
        make_glyph(painter, cell.glyph);
    }
    return true;
}

/* `known` is for one style, and starts zeroed: only tones that are used take a colour. */
static uint8_t find_colour(Painter *painter, Style style, int tone, uint8_t known[TONES])
{
    if (!known[tone])
        known[tone] = palette_find(&painter->palette, style, tone);
    return known[tone];
}

static void paint_cell(Painter *painter, Rectangle place, int column, int row, Cell cell)
{
    int unit = painter->unit;
    const uint8_t *tones = find_glyph(painter, cell.glyph);
    uint8_t known[TONES] = {0};
    uint8_t *pixels = painter->pixels +
                      (painter->corner.y + row * 2 * unit - place.y) * place.width +
                      painter->corner.x + column * unit - place.x;
    for (int y = 0; y < 2 * unit; y++, pixels += place.width)
        for (int x = 0; x < unit; x++)
            pixels[x] = find_colour(painter, cell.style, *tones++, known);
}

static void paint_background(Painter *painter)
{
    const Style styles[] = {style_on(TITLE_INK, CAPTION_PAPER), style_on(NAMES_INK, CAPTION_PAPER)};
    uint8_t known[COUNT_OF(styles)][TONES] = {0};
    Mask strip = painter->strip;
    int above = painter->size.x * (painter->size.y - CAPTION_HEIGHT);
    memset(painter->pixels, palette_find(&painter->palette, style_fg(COLOUR_DEFAULT), 0), above);
    for (int at = 0; at < strip.width * strip.height; at++) {
        int part = at % strip.width > painter->caption.names_x;
        painter->pixels[above + at] =
            find_colour(painter, styles[part], palette_tone_of(strip.ink[at]), known[part]);
    }
}

static Rectangle find_change(const Painter *painter, const Canvas *board)
{
    Point first = {board->width, board->height};
    Point last = {-1, -1};
    for (int y = 0, at = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++, at++) {
            if (cell_equal(board->cells[at], painter->shown.cells[at]))
                continue;
            first = (Point){min_int(first.x, x), min_int(first.y, y)};
            last = (Point){max_int(last.x, x), y};
        }
    }
    if (last.y < 0)
        return (Rectangle){0, 0, 1, 1};
    int unit = painter->unit;
    return (Rectangle){painter->corner.x + first.x * unit, painter->corner.y + first.y * 2 * unit,
                       (last.x - first.x + 1) * unit, (last.y - first.y + 1) * 2 * unit};
}

Patch painter_paint(Painter *painter, const Canvas *board)
{
    Rectangle place = {0, 0, painter->size.x, painter->size.y};
    if (painter->has_painted) {
        place = find_change(painter, board);
        memset(painter->pixels, PALETTE_CLEAR, place.width * place.height);
    } else {
        paint_background(painter);
    }
    painter->has_painted = true;
    for (int at = 0; at < board->width * board->height; at++) {
        if (!cell_equal(board->cells[at], painter->shown.cells[at]))
            paint_cell(painter, place, at % board->width, at / board->width, board->cells[at]);
        painter->shown.cells[at] = board->cells[at];
    }
    return (Patch){place, painter->pixels};
}
