/* The game's own keys: sending them to the server, and hinting at them. */
#pragma once

#include "client/screens/screen.h"

/* Takes a key that none of the screen's bindings wanted. */
void playing_send_key(Screen *screen, const Input *input);
/* Returns the column for the next hint. */
int playing_draw_hints(const Screen *screen, Area row);

/* `cell` is of the game's picture. */
void playing_send_click(Screen *screen, Point cell);
/* Adds a line on how to play the keys that can be held, if the game has any. */
void playing_explain_controls(const Screen *screen, Buffer *out);
