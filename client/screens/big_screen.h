/* What a watcher is shown: the director's choice, or a room or player of their own. A big screen is
 * a room's screen that goes on to whichever room the server features, or to a friend's. */
#pragma once

#include "client/screens/screen.h"

/* A zeroed one stays in its room, as any watcher's does. */
typedef struct {
    bool roams;
    bool stays;        /* for now, because its user has said so */
    bool put_out;      /* of some room, so the answer that everyone gets may not do for us */
    bool is_moving;    /* a request to that end is under way */
    uint64_t moved_at; /* when it last tried to */
} BigScreen;

/* The room's screen calls this once it is drawn: it asks for the view that suits, and moves on. */
void big_screen_follow(Screen *screen, bool has_room_for_wall);

bool big_screen_is_watching(const Screen *screen);
bool big_screen_is_directed(const Screen *screen);
void big_screen_step_back(Screen *screen);
void big_screen_step_on(Screen *screen);
void big_screen_toggle_director(Screen *screen);
/* The rows for a room's bindings. */
/* clang-format off */
#define BIG_SCREEN_BINDINGS \
    {{']', INPUT_PAGE_DOWN}, big_screen_step_on, big_screen_is_watching, "]", "next", "the next room or player"}, \
    {{'[', INPUT_PAGE_UP}, big_screen_step_back, big_screen_is_watching, "[", NULL, "the one before"}, \
    {{'h'}, big_screen_toggle_director, big_screen_is_directed, "h", "stay", NULL}, \
    {{'h'}, big_screen_toggle_director, big_screen_is_watching, "h", "director", "stay, or follow the director"}
/* clang-format on */

/* For a hotspot on the wall. */
void big_screen_pick(Screen *screen, int slot);
