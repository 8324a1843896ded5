#include "client/terminal/fallback.h"

#include "common/utf8.h"

enum { BRAILLE_FIRST = 0x2800, BRAILLE_LAST = 0x28FF, BOX_FIRST = 0x2500, BLOCK_FIRST = 0x2580 };
enum { BLOCK_LAST = 0x259F, SYMBOL_LAST = 0x27BF };
enum { CUBE_FIRST = 16, GREY_FIRST = 232, BRIGHT = 8, BLUE = 4, WHITE = 7 };
/* Levels of a colour's strongest channel, and the least spread of channels that makes a hue. */
enum { DARK_LEVEL = 100, BRIGHT_LEVEL = 215, LEAST_HUE = 48 };

static const struct {
    char ascii;
    const char *glyphs;
} shapes[] = {
    {'-', "─╌┄┈╴╶–—−"}, {'=', "━═╍┅┉╸╺▬≡▅"}, {'|', "│┃║╎╏┆┇┊┋╵╷╹╻▏▕▌▐"},
    {'/', "╱▞"},        {'\\', "╲▚"},        {'X', "╳✖✗✘"},
    {'x', "×"},         {'Y', "┳"},          {'(', "◖◐"},
    {')', "◗◑"},        {'<', "←◀◄◁◂‹«⇐"},   {'>', "→▶►▷▸›»⇒"},
    {'^', "↑▲△▴⇑"},     {'v', "↓▼▽▾⇓"},      {'O', "●◉◯⬤"},
    {'o', "○◦◎°"},      {'@', "◆◈☺☻"},       {'*', "•★☆✦✧✶✱✳✴✸✹◇♦♥"},
    {'.', "·∙…░▁"},     {':', "▒"},          {'%', "▓"},
    {'"', "▀▔“”"},      {'\'', "▘▝‘’"},      {',', "▖▗"},
    {'_', "▄▂▃"},       {'#', "■□▪▫◼▆▇"},    {' ', "\u00A0"},
};

static bool is_braille(uint32_t glyph)
{
    return glyph >= BRAILLE_FIRST && glyph <= BRAILLE_LAST;
}

static char braille_ascii(unsigned dots, bool bold)
{
    enum { UPPER_DOTS = 0x1B, LOWER_DOTS = 0xE4, CROWDED = 5 };
    const char *halves = bold ? " *o8" : " '.:"; /* neither, the upper, the lower, both */
    if (__builtin_popcount(dots) >= CROWDED)
        return '#';
    return halves[!!(dots & UPPER_DOTS) + 2 * !!(dots & LOWER_DOTS)];
}

char fallback_ascii(uint32_t glyph, bool bold)
{
    if (glyph >= ' ' && glyph <= '~')
        return (char)glyph;
    if (is_braille(glyph))
        return braille_ascii(glyph - BRAILLE_FIRST, bold);
    for (int i = 0; i < COUNT_OF(shapes); i++)
        for (const char *known = shapes[i].glyphs; *known;)
            if (utf8_next(&known) == glyph)
                return shapes[i].ascii;
    if (glyph >= BOX_FIRST && glyph <= BLOCK_LAST)
        return glyph < BLOCK_FIRST ? '+' : '#';
    return glyph > BLOCK_LAST && glyph <= SYMBOL_LAST ? '*' : '?';
}

uint32_t fallback_drawing(uint32_t glyph, bool bold, const char *kept)
{
    while (*kept)
        if (utf8_next(&kept) == glyph)
            return glyph;
    char ascii = fallback_ascii(glyph, bold);
    return ascii == '?' ? glyph : (uint32_t)ascii;
}

int fallback_rgb(int colour)
{
    static const int basic[] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (colour < CUBE_FIRST)
        return basic[colour];
    if (colour >= GREY_FIRST)
        return (8 + 10 * (colour - GREY_FIRST)) * 0x010101;
    int cube = colour - CUBE_FIRST;
    return levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

typedef struct {
    int hue;   /* 1 to 6, as ANSI counts them; 0 for a grey */
    int level; /* of the strongest channel */
} Shade;

/* By hue, not by distance: the nearest colour to a dark green is black, which can't be seen. */
static Shade shade_of(int colour)
{
    int rgb = fallback_rgb(colour);
    int red = rgb >> 16;
    int green = rgb >> 8 & 0xFF;
    int blue = rgb & 0xFF;
    int high = max_int(red, max_int(green, blue));
    int low = min_int(red, min_int(green, blue));
    int middle = low + (high - low) * 3 / 5;
    int hue = (red > middle) | (green > middle) << 1 | (blue > middle) << 2;
    return (Shade){high - low < LEAST_HUE ? 0 : hue, high};
}

static int reduce_background(int colour)
{
    if (colour == COLOUR_DEFAULT)
        return colour;
    Shade shade = shade_of(colour);
    if (shade.level < DARK_LEVEL)
        return COLOUR_DEFAULT;
    return shade.hue ? shade.hue : WHITE;
}

static Pen reduce_pen(Pen pen, int colours)
{
    Pen reduced = {style_on(COLOUR_DEFAULT, reduce_background(pen.style.bg)), pen.flags};
    if (pen.style.fg == COLOUR_DEFAULT)
        return reduced;
    Shade shade = shade_of(pen.style.fg);
    if (shade.hue)
        reduced.style.fg =
            (int16_t)(shade.hue + (colours > 8 && shade.level >= BRIGHT_LEVEL) * BRIGHT);
    else if (reduced.style.bg != COLOUR_DEFAULT)
        reduced.style.fg = shade.level < BRIGHT_LEVEL ? 0 : WHITE;
    else if (shade.level < BRIGHT_LEVEL)
        reduced.flags |= PEN_FAINT;
    if (reduced.style.fg == reduced.style.bg && reduced.style.bg != COLOUR_DEFAULT)
        reduced.style.fg = 0;
    if (reduced.style.fg == 0 && reduced.style.bg == BLUE)
        reduced.style.fg = WHITE;
    return reduced;
}

Spot fallback_colours(Spot spot, int colours)
{
    if (colours >= 256)
        return spot;
    /* A half block on a coloured background is two pixels, and both are lit. */
    bool half = spot.glyph == U'▀' || spot.glyph == U'▄';
    int background = reduce_background(spot.pen.style.bg);
    bool bright =
        spot.pen.style.fg != COLOUR_DEFAULT && shade_of(spot.pen.style.fg).level >= BRIGHT_LEVEL;
    spot.pen = reduce_pen(spot.pen, colours);
    if (half && background != COLOUR_DEFAULT && (colours == 0 || spot.pen.style.fg == 0)) {
        spot.glyph = U'█';
        spot.pen.style = style_fg(background);
    }
    /* Only colour tells one outline in dots from another, so weight stands in for it. */
    if (is_braille(spot.glyph) && bright)
        spot.pen.flags |= PEN_BOLD;
    if (colours == 0) {
        if (spot.pen.style.bg != COLOUR_DEFAULT)
            spot.pen.flags |= PEN_REVERSE;
        spot.pen.style = style_fg(COLOUR_DEFAULT);
    }
    return spot;
}
