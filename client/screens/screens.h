/* Every screen, by the function that puts it on top of the stack. */
#pragma once

#include "client/screens/requests.h"

void lobby_open(App *app);
/* The form for a new room. */
void setup_open(App *app, const cJSON *game);
/* The same form, for the next game of this room. */
void setup_open_for_room(App *app, const cJSON *game);

/* A game's leaderboard; or with a NULL `board`, the player's own runs. */
void scores_open(App *app, const cJSON *game, const char *board);
/* The list that has the run just finished, or else the game's first board. */
void scores_open_for_room(App *app);
/* The runs that branched from the replay that is shown. */
void scores_open_branches(App *app);
/* The games that have ended in this room. */
void scores_open_rounds(App *app);

/* The room that the client's state is in. */
void room_open(App *app);
/* Sends a `create`, `join` or `open`, and shows the room if it succeeds. The screen that asks is
 * closed if it is a dialog, or lies over a room. */
void room_enter(Screen *from, cJSON *request);
/* The same from a room, to which leaving that room then leads back. */
void room_visit(Screen *from, cJSON *request);
/* The room that the client's state is in; and from then on, wherever there is most to see. */
void big_screen_open(App *app);

/* These two take a line of text on the last row. */
void chat_open(App *app);
void rename_open(App *app);
void people_open(App *app);
void clip_open(App *app);
void invite_open(App *app);
/* Of the cup that the client's state is in. */
void standings_open(App *app);
void next_game_open(App *app);
void menu_open(App *app);
/* A game's rules and keys, and then the keys of the screen that asks. */
void help_open(Screen *from, const cJSON *game);
