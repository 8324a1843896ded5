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

/* Of the eight basic colours, yellow and cyan are too pale for white. So is any in bold, which a
 * terminal with few colours draws as bright. */
static Pen basic_for_light(Pen pen)
{
    enum { YELLOW = 3, BLUE = 4, CYAN = 6 };
    int colour = pen.style.fg % BRIGHT;
    if (pen.style.fg == COLOUR_DEFAULT || pen.style.bg != COLOUR_DEFAULT)
        return pen;
    if (colour == YELLOW)
        return (Pen){style_fg(COLOUR_DEFAULT), pen.flags};
    return (Pen){style_fg(colour == CYAN ? BLUE : colour), pen.flags & ~(unsigned)PEN_BOLD};
}

static Style mend_style(Style style, bool light)
{
    bool own_ground = style.bg != COLOUR_DEFAULT;
    if (own_ground && style.fg == COLOUR_DEFAULT)
        return style_on(brightness(style.bg) < MIDDLE ? WHITE : BLACK, style.bg);
    if (own_ground || style.fg == COLOUR_DEFAULT)
        return style;
    return style_fg(light ? for_light(style.fg) : for_dark(style.fg));
}

Pen contrast_mend(Pen pen, bool light, int colours)
{
    if (colours < 256)
        return light ? basic_for_light(pen) : pen;
    return (Pen){mend_style(pen.style, light), pen.flags};
}

Pen contrast_ink(Pen pen, bool light, int colours)
{
    enum { BASIC_BLACK = 0, BASIC_WHITE = 7 };
    unsigned reverse = pen.flags & PEN_REVERSE;
    if (colours == 0)
        return (Pen){style_fg(COLOUR_DEFAULT), light ? reverse : reverse ^ PEN_REVERSE};
    int dark = colours < 256 ? BASIC_BLACK : BLACK;
    int pale = colours < 256 ? BASIC_WHITE + (colours > BRIGHT) * BRIGHT : WHITE;
    return (Pen){reverse ? style_on(pale, dark) : style_on(dark, pale), 0};
}
