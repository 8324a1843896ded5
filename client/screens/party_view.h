/* Draws a party's people and standings, a cup's round, or on a big screen the game's best scores.
 */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"

/* The rows that a panel as wide as the area would fill; 0 if there is none of those. */
int party_view_rows(const ClientState *client, Area area);
/* A panel that fills the area. */
void party_view_draw(const ClientState *client, Area area);
