#include "server/clips/palette.h"

#include "server/clips/mask.h"

#include <limits.h>

enum { BACKGROUND = 0x000000, FOREGROUND = 0xe5e5e5, CUBE = 16, GREYS = 232 };
/* Blends leave the rest of the table for plain colours that come late. */
enum { LAST_BLEND = 207 };

/* Of ink, in percent. The three between are also what the shaded blocks take. */
static const int shares[TONES] = {0, 35, 55, 80, 100};

static uint32_t cube_level(int step)
{
    return step ? 55 + 40 * step : 0;
}

static uint32_t colour_of(int index, uint32_t fallback)
{
    static const uint32_t named[CUBE] = {0x000000, 0xcd3131, 0x0dbc79, 0xe5e510, 0x2472c8, 0xbc3fbc,
                                         0x11a8cd, 0xe5e5e5, 0x7f7f7f, 0xf14c4c, 0x23d18b, 0xf5f543,
                                         0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff};
    int cube = index - CUBE;
    if (index < CUBE)
        return index < 0 ? fallback : named[index];
    if (index >= GREYS)
        return (8 + 10 * (index - GREYS)) * 0x010101;
    return cube_level(cube / 36) << 16 | cube_level(cube / 6 % 6) << 8 | cube_level(cube % 6);
}

static uint32_t blend(uint32_t ink, uint32_t paper, int share)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |=
            ((ink >> shift & 0xff) * share + (paper >> shift & 0xff) * (100 - share) + 50) / 100
            << shift;
    return mixed;
}

static int difference(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int gap = (int)(a >> shift & 0xff) - (int)(b >> shift & 0xff);
        sum += gap * gap;
    }
    return sum;
}

static int find_nearest(const Palette *palette, uint32_t colour)
{
    int nearest = 1;
    for (int i = 1, least = INT_MAX; i <= palette->last; i++) {
        int gap = difference(palette->colours[i], colour);
        nearest = gap < least ? i : nearest;
        least = min_int(least, gap);
    }
    return nearest;
}

uint8_t palette_tone_of(int ink)
{
    uint8_t tone = 0;
    while (tone < TONES - 1 && 2 * 100 * ink > (shares[tone] + shares[tone + 1]) * FULL_INK)
        tone++;
    return tone;
}

uint8_t palette_find(Palette *palette, Style style, int tone)
{
    uint32_t colour =
        blend(colour_of(style.fg, FOREGROUND), colour_of(style.bg, BACKGROUND), shares[tone]);
    for (int i = 1; i <= palette->last; i++)
        if (palette->colours[i] == colour)
            return (uint8_t)i;
    if (palette->last >= (tone > 0 && tone < TONES - 1 ? LAST_BLEND : PALETTE_SIZE - 1))
        return (uint8_t)find_nearest(palette, colour);
    palette->colours[++palette->last] = colour;
    return (uint8_t)palette->last;
}
