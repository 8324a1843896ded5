#include "server/clips/shapes.h"

#include "common/canvas.h"
#include "common/utf8.h"

#include <math.h>
#include <string.h>

enum { BRAILLE = 0x2800, BRAILLE_DOTS = 8, SAMPLES = 4 };

/* A glyph's place among those, or -1. */
static int place_in(const char *glyphs, uint32_t glyph)
{
    for (int place = 0; *glyphs; place++)
        if (utf8_next(&glyphs) == glyph)
            return place;
    return -1;
}

static int rounded(double number)
{
    return (int)(number + 0.5);
}

static void fill(Mask cell, int left, int top, int width, int height, int ink)
{
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            mask_put(cell, x, y, ink);
}

/* Its edges are in eighths of the cell. */
static void fill_part(Mask cell, int left, int top, int right, int bottom)
{
    int x = rounded(left * cell.width / 8.0);
    int y = rounded(top * cell.height / 8.0);
    fill(cell, x, y, max_int(1, rounded(right * cell.width / 8.0) - x),
         max_int(1, rounded(bottom * cell.height / 8.0) - y), FULL_INK);
}

/* They are in the order of their bits: top left, top right, bottom left, bottom right. */
static bool draw_quarters(Mask cell, uint32_t glyph)
{
    int bits = place_in(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", glyph);
    for (int bit = 0; bits > 0 && bit < 4; bit++)
        if (bits & 1 << bit)
            fill_part(cell, bit % 2 * 4, bit / 2 * 4, bit % 2 * 4 + 4, bit / 2 * 4 + 4);
    return bits >= 0;
}

static bool draw_eighths(Mask cell, uint32_t glyph)
{
    int high = place_in("▁▂▃▄▅▆▇", glyph) + 1;
    int wide = place_in("▏▎▍▌▋▊▉", glyph) + 1;
    if (high)
        fill_part(cell, 0, 8 - high, 8, 8);
    else if (wide)
        fill_part(cell, 0, 0, wide, 8);
    else if (glyph == U'▔')
        fill_part(cell, 0, 0, 8, 1);
    else if (glyph == U'▕')
        fill_part(cell, 7, 0, 8, 8);
    else
        return false;
    return true;
}

static bool draw_shade(Mask cell, uint32_t glyph)
{
    static const int percents[] = {35, 55, 80};
    int shade = place_in("░▒▓", glyph);
    if (shade >= 0)
        fill(cell, 0, 0, cell.width, cell.height, percents[shade] * FULL_INK / 100);
    return shade >= 0;
}

static int line_width(Mask cell)
{
    return max_int(1, rounded(cell.width / 8.0));
}

static bool draw_box_line(Mask cell, uint32_t glyph)
{
    static const char *const all_arms[] = {"lr",  "ud",  "rd",  "ld",  "ru",  "lu",
                                           "udr", "udl", "lrd", "lru", "lrud"};
    int place = place_in("─│┌┐└┘├┤┬┴┼━┃┏┓┗┛┣┫┳┻╋", glyph);
    if (place < 0)
        return false;
    const char *arms = all_arms[place % COUNT_OF(all_arms)];
    int thick = line_width(cell) * (1 + place / COUNT_OF(all_arms));
    int left = (cell.width - thick) / 2;
    int top = (cell.height - thick) / 2;
    if (strchr(arms, 'l'))
        fill(cell, 0, top, left + thick, thick, FULL_INK);
    if (strchr(arms, 'r'))
        fill(cell, left, top, cell.width - left, thick, FULL_INK);
    if (strchr(arms, 'u'))
        fill(cell, left, 0, thick, top + thick, FULL_INK);
    if (strchr(arms, 'd'))
        fill(cell, left, top, thick, cell.height - top, FULL_INK);
    return true;
}

static bool draw_dash(Mask cell, uint32_t glyph)
{
    int thick = line_width(cell);
    if (glyph == U'╌')
        fill(cell, cell.width / 4, (cell.height - thick) / 2, cell.width / 2, thick, FULL_INK);
    if (glyph == U'╎')
        fill(cell, (cell.width - thick) / 2, cell.height / 4, thick, cell.height / 2, FULL_INK);
    return glyph == U'╌' || glyph == U'╎';
}

static bool draw_braille(Mask cell, uint32_t glyph)
{
    static const int columns[BRAILLE_DOTS] = {0, 0, 0, 1, 1, 1, 0, 1};
    static const int rows[BRAILLE_DOTS] = {0, 1, 2, 0, 1, 2, 3, 3};
    if (glyph >> BRAILLE_DOTS != BRAILLE >> BRAILLE_DOTS)
        return false;
    int size = max_int(1, rounded(cell.width * 0.36));
    for (int bit = 0; bit < BRAILLE_DOTS; bit++)
        if (glyph & 1U << bit)
            fill(cell, rounded(columns[bit] * cell.width / 2.0),
                 rounded(rows[bit] * cell.height / 4.0), size, size, FULL_INK);
    return true;
}

/* The rest have slopes or curves, and are told by which points they cover. All is in pixels. */
typedef struct {
    double x, y;
} Spot;

typedef struct Figure {
    bool (*covers)(const struct Figure *figure, Spot spot);
    Spot spots[4];
    int count;
    double radius, half_line;
} Figure;

static void draw_figure(Mask cell, const Figure *figure)
{
    for (int at = 0; at < cell.width * cell.height; at++) {
        int x = at % cell.width;
        int y = at / cell.width;
        int covered = 0;
        for (int across = 0; across < SAMPLES; across++)
            for (int down = 0; down < SAMPLES; down++)
                covered += figure->covers(figure, (Spot){x + (across + 0.5) / (double)SAMPLES,
                                                         y + (down + 0.5) / (double)SAMPLES});
        mask_put(cell, x, y, covered * FULL_INK / (SAMPLES * SAMPLES));
    }
}

static double distance(Spot a, Spot b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static bool is_in_polygon(const Figure *figure, Spot spot)
{
    int on_left = 0;
    for (int i = 0; i < figure->count; i++) {
        Spot a = figure->spots[i];
        Spot b = figure->spots[(i + 1) % figure->count];
        on_left += (b.x - a.x) * (spot.y - a.y) > (b.y - a.y) * (spot.x - a.x);
    }
    return on_left == 0 || on_left == figure->count;
}

static bool is_on_outline(const Figure *figure, Spot spot)
{
    for (int i = 0; i < figure->count; i++) {
        Spot a = figure->spots[i];
        Spot b = figure->spots[(i + 1) % figure->count];
        Spot side = {b.x - a.x, b.y - a.y};
        double along = ((spot.x - a.x) * side.x + (spot.y - a.y) * side.y) /
                       (side.x * side.x + side.y * side.y);
        along = along < 0 ? 0 : along > 1 ? 1 : along;
        if (distance(spot, (Spot){a.x + along * side.x, a.y + along * side.y}) <= figure->half_line)
            return true;
    }
    return false;
}

/* Each is solid, and then hollow. Their corners are in hundredths of the cell. */
static bool draw_polygon(Mask cell, uint32_t glyph)
{
    static const struct {
        int count, corners[4][2];
    } polygons[] = {
        {3, {{50, 25}, {95, 75}, {5, 75}}},
        {3, {{50, 75}, {95, 25}, {5, 25}}},
        {3, {{5, 50}, {95, 25}, {95, 75}}},
        {3, {{95, 50}, {5, 25}, {5, 75}}},
        {4, {{50, 22}, {100, 50}, {50, 78}, {0, 50}}},
        {2, {{0, 100}, {100, 0}}},
        {2, {{0, 0}, {100, 100}}},
    };
    int solid = place_in("▲▼◄►◆", glyph);
    int place = max_int(solid, place_in("△▽◁▷◇╱╲", glyph));
    if (place < 0)
        return false;
    Figure figure = {solid < 0 ? is_on_outline : is_in_polygon, .count = polygons[place].count,
                     .half_line = line_width(cell) / 2.0};
    for (int i = 0; i < figure.count; i++)
        figure.spots[i] = (Spot){polygons[place].corners[i][0] * cell.width / 100.0,
                                 polygons[place].corners[i][1] * cell.height / 100.0};
    draw_figure(cell, &figure);
    return true;
}

static bool is_in_disc(const Figure *figure, Spot spot)
{
    return distance(spot, figure->spots[0]) <= figure->radius;
}

static bool draw_disc(Mask cell, uint32_t glyph)
{
    static const double middles[] = {0.5, 1, 0};
    int place = place_in("●◖◗", glyph);
    if (place >= 0)
        draw_figure(cell, &(Figure){is_in_disc,
                                    {{middles[place] * cell.width, cell.height / 2.0}},
                                    .radius = (place ? 0.85 : 0.45) * cell.width});
    return place >= 0;
}

/* Its spots are the middle of its arc's circle, and the way from there to the arc. */
static bool is_on_corner(const Figure *figure, Spot spot)
{
    double across = (spot.x - figure->spots[0].x) * figure->spots[1].x;
    double down = (spot.y - figure->spots[0].y) * figure->spots[1].y;
    double away = distance((Spot){across < 0 ? 0 : across, down < 0 ? 0 : down}, (Spot){0, 0});
    return fabs(away - figure->radius) <= figure->half_line;
}

static bool draw_round_corner(Mask cell, uint32_t glyph)
{
    int place = place_in("╭╮╰╯", glyph);
    if (place < 0)
        return false;
    int thick = line_width(cell);
    Point edge = {(cell.width - thick) / 2, (cell.height - thick) / 2};
    Spot bend = {edge.x + thick / 2.0, edge.y + thick / 2.0};
    Spot way = {place % 2 ? 1 : -1, place < 2 ? -1 : 1};
    Spot middle = {bend.x - way.x * bend.x, bend.y - way.y * bend.x};
    draw_figure(cell,
                &(Figure){is_on_corner, {middle, way}, .radius = bend.x, .half_line = thick / 2.0});
    return true;
}

bool shapes_draw(Mask cell, uint32_t glyph)
{
    return draw_braille(cell, glyph) || draw_quarters(cell, glyph) || draw_eighths(cell, glyph) ||
           draw_shade(cell, glyph) || draw_box_line(cell, glyph) || draw_dash(cell, glyph) ||
           draw_polygon(cell, glyph) || draw_disc(cell, glyph) || draw_round_corner(cell, glyph);
}
