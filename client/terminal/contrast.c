#include "client/terminal/contrast.h"

#include "client/terminal/fallback.h"

enum { BRIGHT = 8, CUBE_FIRST = 16, CUBE_SIDE = 6, GREY_FIRST = 232, GREY_LAST = 255 };
enum { BLACK = CUBE_FIRST, WHITE = GREY_FIRST - 1 };
/* Levels of brightness, out of 255. */
enum { MIDDLE = 128, PALEST_ON_LIGHT = 150, DARKEST_ON_DARK = 30 };

static int channel(int colour, int index)
{
    return fallback_rgb(colour) >> (16 - 8 * index) & 0xFF;
}

static int brightness(int colour)
{
    return (30 * channel(colour, 0) + 59 * channel(colour, 1) + 11 * channel(colour, 2)) / 100;
}

static bool is_grey(int colour)
{
    int red = channel(colour, 0);
    return red == channel(colour, 1) && red == channel(colour, 2);
}

/* The colour in the cube whose channels are each `steps` brighter. */
static int shift(int colour, int steps)
{
    int index = 0;
    for (int i = 0; i < 3; i++) {
        int step = max_int(0, (channel(colour, i) - 35) / 40);
        index = index * CUBE_SIDE + clamp_int(step + steps, 0, CUBE_SIDE - 1);
    }
    return CUBE_FIRST + index;
}

/* A grey is mirrored, so that what stood out still does, and what was faint still is. */
static int for_light(int colour)
{
    if (is_grey(colour))
        return clamp_int(GREY_LAST - brightness(colour) / 10 + 1, GREY_FIRST, GREY_LAST - 3);
    while (brightness(colour) > PALEST_ON_LIGHT)
        colour = shift(colour, -1);
    return colour;
}

static int for_dark(int colour)
{
    return brightness(colour) < DARKEST_ON_DARK ? shift(colour, 1) : colour;
}

Style contrast_mend(Style style, bool light, int colours)
{
    bool own_ground = style.bg != COLOUR_DEFAULT;
    if (colours < 256)
        return light && !own_ground && style.fg > BRIGHT ? style_fg(style.fg - BRIGHT) : style;
    if (own_ground && style.fg == COLOUR_DEFAULT)
        return style_on(brightness(style.bg) < MIDDLE ? WHITE : BLACK, style.bg);
    if (own_ground || style.fg == COLOUR_DEFAULT)
        return style;
    return style_fg(light ? for_light(style.fg) : for_dark(style.fg));
}
