/* Draws the stages of a cup that have no board: the wait, the break and the podium. */
#pragma once

#include "client/screens/screen.h"

/* Returns where the chat is, which has no width unless it is at the side. */
Area cup_view_draw(const Screen *screen, Area area);
/* The game that is on or comes next; or NULL. */
const cJSON *cup_view_game(const ClientState *client);
