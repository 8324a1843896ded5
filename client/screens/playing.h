/* The game's own keys: sending them to the server, and hinting at them. */
#pragma once

#include "client/screens/screen.h"

/* Takes a key that none of the screen's bindings wanted. */
void playing_send_key(Screen *screen, const Input *input);
/* Returns the column for the next hint. */
int playing_draw_hints(const Screen *screen, const cJSON *game, Area row);
/* Whether the room has a use for one of its game's actions: a cup gives no hints. */
bool playing_allows(const ClientState *client, const cJSON *action);

/* `cell` is of the game's picture. */
void playing_send_click(Screen *screen, Point cell);
/* Adds a line on how to play the keys that can be held, if the game has any. */
void playing_explain_controls(const Screen *screen, const cJSON *game, Buffer *out);
/* Whether our user's keys count in a game that has begun. */
bool playing_is_under_way(const ClientState *client);
/* A letter in the place of one of the game's keys becomes that key, if the terminal says where it
 * is. Between games it stays a command, unless it would leave the room. */
Input playing_by_place(const ClientState *client, Input input);
