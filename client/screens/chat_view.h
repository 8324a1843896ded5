/* Draws what has been said in the room. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"

/* The columns that chat gets beside the board in a room this wide; 0 if there are too few. */
int chat_view_columns(const ClientState *client, int width);
/* A panel that fills the area. */
void chat_view_draw_beside(const ClientState *client, Area area);
/* A panel over the area's last rows, if anything has been said. `scroll` counts rows back from the
 * last, and is kept within what there is. */
void chat_view_draw_over(const ClientState *client, Area area, int *scroll);
/* A name keeps its colour on every screen in the room, but for our user's own. */
Pen chat_view_pen(const ClientState *client, const char *name);
