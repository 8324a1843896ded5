/* The lobby's state. lobby.c keeps it and has the keys; lobby_view.c draws it. */
#pragma once

#include "client/screens/screen.h"

typedef enum { LIST_UNFINISHED, LIST_GAMES, LIST_ROOMS, LIST_COUNT } List;

typedef struct {
    Screen screen;
    cJSON *rooms;      /* NULL until the first reply */
    cJSON *unfinished; /* the game to continue, if there is one */
    bool has_moved;    /* the selection is the user's own, since they last came back here */
    int total;
    bool asking;
    List list;
    int selected[LIST_COUNT];
    int first[LIST_COUNT];          /* the top row of each, as last drawn */
    bool has_window;                /* there is room for a preview */
    char previewed[ROOM_NAME_SIZE]; /* the room whose frames we asked for, or "" */
    Point origin;                   /* of its board */
} Lobby;

const cJSON *lobby_entries(const Lobby *lobby, List list);
/* The selected game, or the selected room's. */
const cJSON *lobby_game(const Lobby *lobby);
/* The selected room, or one that shows the selected game; or NULL. */
const cJSON *lobby_room(const Lobby *lobby);
/* A click on a list's row selects it, and a second one enters it. */
void lobby_click_unfinished(Screen *screen, int row);
void lobby_click_game(Screen *screen, int row);
void lobby_click_room(Screen *screen, int row);

void lobby_view_draw(Lobby *lobby, Area whole);
