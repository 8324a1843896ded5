/* Shows a game's picture in an area of any size. */
#pragma once

#include "client/terminal/surface.h"

/* The board's column or row that goes first in a view. It is negative, to centre a board that fits.
 * Otherwise it stays as it was `before` until `focus` leaves the view's middle fifth. */
int board_origin(int board_size, int view_size, int focus, int before);

/* `origin` is the board's cell in the area's corner. Keep it from one picture to the next. */
void board_draw(const Canvas *canvas, Point focus, Point *origin, Area area);
/* An arrow at each edge that hides more. */
void board_draw_arrows(const Canvas *canvas, Point origin, Area area);
