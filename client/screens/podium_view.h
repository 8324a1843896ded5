/* Draws a cup's first three on their steps, under confetti. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"

/* The confetti falls a row in this time, for as long as it is drawn again. */
enum { PODIUM_BEAT_MS = 250 };

void podium_view_draw(const ClientState *client, Area area);
