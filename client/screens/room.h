/* The screen of a room, which has one type for a cup (cup_keys.c) and another for the rest
 * (room_keys.c). It changes between them as the room does, and this is what they share. */
#pragma once

#include "client/screens/big_screen.h"
#include "client/screens/room_view.h"
#include "client/screens/scrubber.h"

typedef struct {
    Scrubber scrubber;
    RoomView view;
    BigScreen big;
    bool has_room_for_wall; /* as last drawn */
    bool dragging;
    bool had_board;      /* at the cup's last event */
    uint64_t playing_at; /* when our try in it was last seen to go on */
} RoomScreen;

extern const ScreenType room_screen_type, cup_screen_type;

void room_take_event(Screen *screen, const char *type, const cJSON *event);
/* The board, and all that goes round it. */
void room_draw(Screen *screen, Area area);
/* Call it once the screen is drawn, whether or not that was with a board. */
void room_note_drawn(Screen *screen);
/* Returns the column for the screen's own hints. */
int room_draw_game_hints(Screen *screen, Area row);
/* A drag on the history bar, the wheel while scrubbing, or a click on the board. */
void room_take_mouse(RoomScreen *room, const Input *input);

bool room_is_scrubbing(const Screen *screen);
/* Whether our user looks at the past in private; and whether they do, or the room is frozen. */
bool room_is_reviewing(const Screen *screen);
bool room_is_stopped(const Screen *screen);
/* Whether the game waits at its latest moment, and our user may resume it. */
bool room_is_paused(const Screen *screen);
void room_scrub_back(Screen *screen);
void room_scrub_on(Screen *screen);
void room_resume(Screen *screen);

void room_show_chat(Screen *screen);
void room_show_menu(Screen *screen);
void room_choose_game(Screen *screen);
void room_leave(Screen *screen);
