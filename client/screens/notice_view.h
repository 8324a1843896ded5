/* The words over the board: "READY", "PAUSE", and how the game ended. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/keymap.h"
#include "client/terminal/surface.h"

/* `origin` is the board's cell in the area's corner, and `focus` the one to leave in view. */
void notice_view_draw(const ClientState *client, const Keymap *keymap, const char *controls,
                      Point origin, Point focus, Area area);
/* The same words without a box, where there is no board. Returns the row after them. */
int notice_view_draw_words(const ClientState *client, const Keymap *keymap, Area area);
