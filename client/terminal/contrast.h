/* Games choose their colours without knowing the terminal's background. */
#pragma once

#include "client/terminal/surface.h"

/* The pen, changed as little as it takes to be legible on a light or a dark background, in a
 * terminal with that many colours. */
Pen contrast_mend(Pen pen, bool light, int colours);
/* What a pen with PEN_INK comes to. Without colours, it goes by the background. */
Pen contrast_ink(Pen pen, bool light, int colours);
