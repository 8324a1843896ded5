/* Games choose their colours without knowing the terminal's background. */
#pragma once

#include "common/canvas.h"

/* The style, changed as little as it takes to be legible on a light or a dark background, in a
 * terminal with that many colours. */
Style contrast_mend(Style style, bool light, int colours);
