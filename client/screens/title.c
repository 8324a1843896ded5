#include "client/screens/title.h"

#include "client/screens/theme.h"
#include "common/rng.h"
#include "common/utf8.h"

enum {
    LOGO_ROWS = 3,
    LOGO_COLUMNS = 40,
    LETTERS = 6,
    SMALL_ROWS = LOGO_ROWS + 1,
    LARGE_ROWS = 2 * LOGO_ROWS + 5,
    LEAST_ROWS = 20,
    LEAST_ROWS_FOR_LARGE = 38,
    CELLS_PER_STAR = 16,
};

static const char *const logo[LOGO_ROWS] = {
    "▄▀▀▀▄  █▀▀▀▄  ▄▀▀▀▀  ▄▀▀▀▄  █▀▀▀▄  █▀▀▀▀",
    "█▄▄▄█  █▄▄▄▀  █      █▄▄▄█  █   █  █▄▄▄ ",
    "█   █  █  ▀▄  ▀▄▄▄▄  █   █  █▄▄▄▀  █▄▄▄▄",
};

static const char *const ascii_logo[LOGO_ROWS] = {
    " __    __     __    __    __     __ ",
    "|__|  |__)   /     |__|  |  \\   |_  ",
    "|  |  |  \\   \\__   |  |  |__/   |__ ",
};

/* Each letter's colour, from its top to its foot. */
static const int shades[LETTERS][LOGO_ROWS] = {{204, 197, 161}, {215, 208, 166}, {221, 220, 178},
                                               {84, 41, 35},    {81, 39, 32},    {141, 135, 93}};

static bool fits_large(Area area)
{
    return area.width >= 2 * LOGO_COLUMNS + 4;
}

int title_rows(Area whole)
{
    if (whole.height >= LEAST_ROWS_FOR_LARGE && fits_large(whole))
        return LARGE_ROWS;
    return whole.height >= LEAST_ROWS ? SMALL_ROWS : 0;
}

static void draw_stars(Area area, int beat)
{
    static const uint32_t phases[] = {U'·', U'·', U'·', U'·', U'+', U'✦', U'+', U'·', ' ', ' '};
    Rng sky = {1};
    for (int i = 0; i < area.width * area.height / CELLS_PER_STAR; i++) {
        int x = rng_between(&sky, 0, area.width - 1);
        int y = rng_between(&sky, 0, area.height - 1);
        uint32_t glyph = phases[(beat + rng_between(&sky, 0, COUNT_OF(phases))) % COUNT_OF(phases)];
        area_put(area, x, y, glyph,
                 glyph == U'·' ? theme_faint : (Pen){style_fg(shades[i % LETTERS][1]), 0});
    }
}

/* A large logo makes each half of a block two whole cells. */
static void draw_cell(Area area, int x, int y, uint32_t glyph, Pen pen)
{
    if (area.height == LOGO_ROWS) {
        area_put(area, x, y, glyph, pen);
        return;
    }
    if (glyph == U'█' || glyph == U'▀')
        area_text(area, 2 * x, 2 * y, pen, "██");
    if (glyph == U'█' || glyph == U'▄')
        area_text(area, 2 * x, 2 * y + 1, pen, "██");
}

static void draw_logo(Area band, const char *const lines[], int scale)
{
    int columns = utf8_columns(lines[0]);
    area_fill(area_middle(band, scale * columns + 4, band.height), ' ', theme_plain);
    Area area = area_middle(band, scale * columns, band.height);
    for (int y = 0; y < LOGO_ROWS; y++) {
        const char *text = lines[y];
        for (int x = 0; *text; x++)
            draw_cell(area, x, y, utf8_next(&text),
                      (Pen){style_fg(shades[x * LETTERS / columns][y]), 0});
    }
}

void title_draw(Area area, const char *caption, int beat)
{
    int scale = area.height >= LARGE_ROWS ? 2 : 1;
    int top = 2 * (scale - 1);
    Area band = area_part(area, 0, top, area.width, scale * LOGO_ROWS);
    Area line = area_row(area, top + band.height + scale - 1);
    draw_stars(area, beat);
    if (area.width < LOGO_COLUMNS)
        area_text_centred(band, 1, theme_key, "  A R C A D E  ");
    else
        draw_logo(band, area.surface->ascii && scale == 1 ? ascii_logo : logo, scale);
    area_fill(area_middle(line, utf8_columns(caption) + 4, 1), ' ', theme_plain);
    area_text_centred(line, 0, theme_faint, caption);
}
