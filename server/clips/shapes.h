/* Blocks, box lines and braille as shapes, just as client/web/paint/shapes.js has them. */
#pragma once

#include "server/clips/mask.h"

/* Fills the mask of one cell. False, with nothing drawn, for a glyph that takes a font. */
bool shapes_draw(Mask cell, uint32_t glyph);
