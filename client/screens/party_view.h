/* Draws a party's people and standings, or a cup's round, from what the room's event says. */
#pragma once

#include "client/link/client_state.h"
#include "client/terminal/surface.h"

/* The rows that a panel as wide as the area would fill; 0 if the room is neither. */
int party_view_rows(const ClientState *client, Area area);
/* A panel that fills the area. */
void party_view_draw(const ClientState *client, Area area);
