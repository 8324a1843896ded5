/* Draws the wall: every board that is being played, small, in the rows under the large one. */
#pragma once

#include "client/screens/screen.h"

/* Whether that area has the rows for a board and for some of a wall. */
bool wall_view_fits(Area area);
/* Returns what is left of the area for the large board. A click on a small one calls `pick` with
 * its slot. */
Area wall_view_draw(Screen *screen, Area area, void (*pick)(Screen *screen, int slot));
