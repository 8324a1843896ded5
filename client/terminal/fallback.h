/* Stand-ins for what a terminal can't show: glyphs in ASCII, and colours in fewer colours. */
#pragma once

#include "client/terminal/surface.h"

/* Goes by the shape of blocks, box lines, braille and arrows, so it serves any game. */
char fallback_ascii(uint32_t glyph, bool bold);
/* The same for lines, blocks and symbols, except those that are `kept`. Letters stay as they are.
 */
uint32_t fallback_drawing(uint32_t glyph, bool bold, const char *kept);

/* The spot as a terminal with that many colours (0, 8, 16, or 256 and more) can show it. */
Spot fallback_colours(Spot spot, int colours);

/* One of xterm's 256 colours as 0xRRGGBB. */
int fallback_rgb(int colour);
