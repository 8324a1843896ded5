/* The row under the board: the room, who is in it, and how the run stands. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"

void status_line_draw(const ClientState *client, Area row);
