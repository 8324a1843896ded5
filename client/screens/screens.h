/* Every screen, by the function that puts it on top of the stack. */
#pragma once

#include "client/screens/app.h"

void lobby_open(App *app);
/* The form for a new room. */
void setup_open(App *app, const cJSON *game);

/* The room that the session is in. */
void room_open(App *app);
/* Sends a `create` or a `join`, and opens the room if it succeeds. A dialog that asks is closed. */
void room_enter(Screen *from, cJSON *request);
/* The room that the session is in; and after each run, the next one listed. */
void tour_open(App *app);

void chat_open(App *app);
void menu_open(App *app);
/* A game's rules and keys, and then the keys in `bindings`. */
void help_open(App *app, const cJSON *game, const Binding *bindings);
/* Asks on the last row, and sends `request`, which it takes over, on a yes. */
void confirm_open(App *app, const char *question, cJSON *request);
