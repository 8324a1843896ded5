#include "server/games/slasher/view.h"

const Skin slasher_skins[SLASHER_SEATS] = {
    {U"◄►▲▼", U'•', 196, 131},
    {U"◁▷△▽", U'+', 34, 65},
    {U"←→↑↓", U'=', 37, 66},
    {U"⇐⇒⇑⇓", U'~', 205, 132},
};

bool slasher_is_blank(const Canvas *canvas, Point at, int length)
{
    for (int x = at.x; x < at.x + length; x++)
        if (!canvas_contains(canvas, x, at.y) || canvas_get(canvas, x, at.y).glyph != ' ')
            return false;
    return true;
}

bool slasher_draw_if_blank(Canvas *canvas, Point at, Style style, const char *text)
{
    bool blank = slasher_is_blank(canvas, at, (int)strlen(text));
    if (blank)
        canvas_text(canvas, at.x, at.y, style, text);
    return blank;
}
