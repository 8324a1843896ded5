/* Draws a room: the history bar, the board with its overlay, and the status line. */
#pragma once

#include "client/link/session.h"
#include "client/terminal/surface.h"

/* Returns where the history bar's track is. */
Area room_view_draw(const Session *session, Area area);

/* The board's column or row that goes first in a view: negative to centre a board that fits, and
 * otherwise following `focus`. */
int room_view_origin(int board_size, int view_size, int focus);
