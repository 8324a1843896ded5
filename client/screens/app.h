/* Runs the stack of screens. Keys go to the top one and the server's events to all of them, and
 * then the picture is drawn again from the client's state: once, however much has happened. */
#pragma once

#include "client/screens/screen.h"

/* Takes over the terminal, until the screen that `first` opens is closed. */
bool app_run(ClientState *client, Look look, const Keymap *keymap, const char *friend_name,
             void (*first)(App *app), Problem *problem);
