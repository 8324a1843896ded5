/* Draws a room: the history bar, the board with its notice, the chat, and the status line. A
 * cup has its clock and the player's standing in those two rows. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/keymap.h"
#include "client/terminal/surface.h"

/* Where things were last drawn. */
typedef struct {
    Area track; /* of the history bar */
    Area chat;  /* of no width, unless it is beside the board */
    Area board;
    Point origin; /* the board's first cell in view */
} RoomView;

/* `controls` is a line for the READY box, or "". */
void room_view_draw(RoomView *view, const ClientState *client, const Keymap *keymap,
                    const char *controls, Area area);
