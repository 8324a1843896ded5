/* Letters from the system's fonts: its bold monospace, and others for what that lacks. Only this
 * file knows fontconfig and FreeType. */
#pragma once

#include "server/clips/mask.h"

/* Finds the fonts, the first time. That reads the disk, so do it on another thread beforehand.
 * The rest is for one thread alone. */
void font_load(void);
bool font_has(uint32_t code);
/* Draws it `size` pixels high from that point of the baseline, and returns how far the pen moves.
 * What no font has comes out as a box. */
int font_draw(Mask mask, uint32_t code, double size, int x, int baseline);
/* The same in the middle of the mask, and squeezed if it is too wide for that. */
void font_draw_centred(Mask mask, uint32_t code, double size, int baseline);
