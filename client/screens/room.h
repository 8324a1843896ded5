/* The screen of a room, which has one type for a cup (cup.c) and another for the rest (room.c). It
 * changes between them as the room does, and this is what they share. */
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

extern const ScreenType cup_screen_type;

void room_take_event(Screen *screen, const char *type, const cJSON *event);
/* The board, and all that goes round it. */
void room_draw(Screen *screen, Area area);
/* Follows either picture. */
void room_note_drawn(Screen *screen);
/* Returns the column for the screen's own hints. */
int room_draw_game_hints(Screen *screen, Area row);
/* The history bar's, while it is shown; and otherwise the board's. */
void room_take_mouse(RoomScreen *room, const Input *input);

bool room_is_reviewing(const Screen *screen);
void room_scrub_back(Screen *screen);
void room_scrub_on(Screen *screen);
void room_resume(Screen *screen);

void room_show_chat(Screen *screen);
void room_show_menu(Screen *screen);
void room_leave(Screen *screen);
