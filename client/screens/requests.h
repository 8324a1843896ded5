/* What the user asks of the server. If it says that a request would cost them something, its
 * question goes on the last row, and a yes sends the request again. */
#pragma once

#include "client/screens/screen.h"

/* Takes over a request whose effects come as events. A refusal becomes a toast. */
void screen_request(Screen *screen, cJSON *request);
/* The same; but the screen takes no keys until the reply, and calls `then` if it is an `ok`. */
void screen_await(Screen *screen, cJSON *request, void (*then)(Screen *screen));
/* Sends it only after a yes to a question of our own. */
void screen_request_if_agreed(Screen *screen, const char *question, cJSON *request);

/* Freezes a game that the user plays alone, while something covers it. */
void app_pause_if_alone(App *app);
void app_end_pause(App *app);
