/* The arcade's sign, among stars. */
#pragma once

#include "client/terminal/surface.h"

/* How many of the area's rows it would like; 0 if they are too few. */
int title_rows(Area whole);
/* The stars twinkle as `beat` counts up. */
void title_draw(Area area, const char *caption, int beat);
