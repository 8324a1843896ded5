/* The room's keys while it is a cup, in which only watchers pause or rewind. */
#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/commentary_view.h"
#include "client/screens/cup_view.h"
#include "client/screens/invitation.h"
#include "client/screens/playback.h"
#include "client/screens/playing.h"
#include "client/screens/podium_view.h"
#include "client/screens/room.h"
#include "client/screens/screens.h"
#include "client/screens/wall_view.h"
#include "client/screens/way_back.h"
#include "client/screens/widgets.h"

#include <string.h>

/* The longest gaps between presses of a key that is held, and of one that is mashed; and how long
 * after a death the fire key is surely not, and perhaps not, meant for another try. */
enum { HELD_MS = 120, MASHED_MS = 400, STUNNED_MS = 700, RECOVERED_MS = 1500 };

static bool is_waiting(const Screen *screen)
{
    return client_state_cup_is(screen->client, CUP_WAITING);
}

static bool can_start_at(const Screen *screen, CupStage stage)
{
    return screen->client->may & RIGHT_START && client_state_cup_is(screen->client, stage);
}

static bool can_begin(const Screen *screen)
{
    return can_start_at(screen, CUP_WAITING) && catalog_count_players(screen->client->room) > 0;
}

static bool can_skip(const Screen *screen)
{
    return can_start_at(screen, CUP_BREAK);
}

static bool can_go_again(const Screen *screen)
{
    return can_start_at(screen, CUP_PODIUM);
}

static bool can_try_again(const Screen *screen)
{
    return client_state_may_try_again(screen->client);
}

/* It takes no keys meanwhile, so a doubled one starts nothing twice. */
static void start(Screen *screen)
{
    screen_await(screen, protocol_message("start"), screen_redraw);
}

/* A key that is still being hit for another try must not hurry everyone else along. */
static void move_on(Screen *screen)
{
    if (screen->app->key_gap_ms > MASHED_MS)
        start(screen);
}

static void start_unless_firing(Screen *screen)
{
    uint64_t since = uv_now(screen->timer.loop) - ((RoomScreen *)screen)->playing_at;
    if (since > STUNNED_MS &&
        screen->app->key_gap_ms > (since > RECOVERED_MS ? HELD_MS : MASHED_MS))
        start(screen);
}

static bool can_hold(const Screen *screen)
{
    return screen->client->may & RIGHT_MANAGE && client_state_cup_is(screen->client, CUP_BREAK);
}

static bool can_let_go(const Screen *screen)
{
    return can_hold(screen) && json_true(client_state_cup(screen->client), "held");
}

static void toggle_hold(Screen *screen)
{
    if (screen->app->key_gap_ms > HELD_MS)
        screen_await(screen, protocol_message(can_let_go(screen) ? "resume" : "freeze"),
                     screen_redraw);
}

static bool can_enter(const Screen *screen)
{
    const ClientState *client = screen->client;
    return client_state_wanted_role(client) == ROLE_WATCH && !client_state_takes_turns(client);
}

static void enter(Screen *screen)
{
    screen_await(screen, room_request_return(screen->client->room, ROLE_PLAY), screen_redraw);
}

static bool can_open(const Screen *screen)
{
    return is_waiting(screen) && invitation_can_open(screen);
}

static bool can_close(const Screen *screen)
{
    return is_waiting(screen) && invitation_can_close(screen);
}

static bool can_rename(const Screen *screen)
{
    return screen->client->entered && !client_state_cup_is_on(screen->client) &&
           (is_waiting(screen) || screen->client->guest);
}

static void choose_name(Screen *screen)
{
    rename_open(screen->app);
}

static bool has_time_to_read(const Screen *screen)
{
    return !is_waiting(screen) && !playing_is_under_way(screen->client);
}

static void show_standings(Screen *screen)
{
    standings_open(screen->app);
}

static bool can_change_game(const Screen *screen)
{
    return screen->client->may & RIGHT_MANAGE && client_state_cup_is(screen->client, CUP_PODIUM);
}

static void show_help(Screen *screen)
{
    help_open(screen, cup_view_game(screen->client));
}

static const Binding bindings[] = {
    {{INPUT_ENTER}, start, can_try_again, "enter", "try again", "start, or try again"},
    {{' '}, start_unless_firing, can_try_again, NULL, NULL, NULL},
    {{INPUT_ENTER}, move_on, can_begin, "enter", "start", NULL},
    {{INPUT_ENTER}, move_on, can_skip, "enter", "go on", NULL},
    {{INPUT_ENTER}, move_on, can_go_again, "enter", "next cup", NULL},
    {{INPUT_LEFT}, room_scrub_back, playback_is_private, "←→", "scrub", NULL},
    {{INPUT_RIGHT}, room_scrub_on, playback_is_private, NULL, NULL, NULL},
    {{'r', INPUT_ESCAPE},
     room_resume,
     room_is_reviewing,
     "r",
     "back to live",
     "a watcher: back to live"},
    PLAYBACK_BINDINGS,
    {{'p', 't'}, playback_toggle, playback_offers_again, NULL, NULL, NULL},
    {{'p'}, toggle_hold, can_let_go, "p", "let go", NULL},
    {{'p'}, toggle_hold, can_hold, "p", "hold", "the host holds a break"},
    {{'o'}, invitation_switch_network, can_open, "o", "open", NULL},
    {{'o'}, invitation_switch_network, can_close, "o", "close", NULL},
    {{'j'}, enter, can_enter, "j", "join", NULL},
    {{'n'}, choose_name, can_rename, "n", "name", NULL},
    {{'g'}, room_choose_game, can_change_game, "g", "party", NULL},
    {{INPUT_TAB}, show_standings, has_time_to_read, "tab", "standings", NULL},
    {{INPUT_TAB}, show_standings, NULL, "tab", NULL, "the standings"},
    BIG_SCREEN_BINDINGS,
    {{'?'}, show_help, NULL, "?", "help", NULL},
    {{'q', INPUT_ESCAPE}, room_leave, NULL, "q", "leave", "leave the room"},
    {{'m'}, room_show_menu, NULL, "m", "menu", "play, watch, invite"},
    {{'i'}, room_show_chat, NULL, "i", "chat", "chat"},
    {.run = NULL},
};

static void take_input(Screen *screen, const Input *input)
{
    if (!client_state_cup_is_on(screen->client))
        return;
    if (input->kind == INPUT_MOUSE)
        room_take_mouse((RoomScreen *)screen, input);
    else
        playing_send_key(screen, input);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    RoomScreen *room = (RoomScreen *)screen;
    const ClientState *client = screen->client;
    bool has_board = client->role == ROLE_PLAY && client_state_cup_is_on(client);
    if (has_board && !room->had_board)
        screen_uncover(screen);
    room->had_board = has_board;
    if (client->frame.info.phase != PHASE_OVER ||
        (strcmp(type, "frame") == 0 && json_get(event, "phase")))
        room->playing_at = uv_now(screen->timer.loop);
    room_take_event(screen, type, event);
}

static void draw(Screen *screen, Area area)
{
    RoomView *view = &((RoomScreen *)screen)->view;
    ((RoomScreen *)screen)->has_room_for_wall = wall_view_fits(area);
    if (client_state_cup_is_on(screen->client) || client_state_slow_replay(screen->client)) {
        room_draw(screen, area);
        return;
    }
    view->chat = cup_view_draw(screen, area);
    screen_hotspot(screen, view->chat, screen_press, 'i');
}

static void draw_footer(Screen *screen, Area row)
{
    bool plays = client_state_cup_is_on(screen->client) && playing_is_under_way(screen->client);
    if (!widget_toast(row, screen->app))
        widget_hints(commentary_view_draw(screen, big_screen_is_directed(screen), row),
                     plays ? room_draw_game_hints(screen, row) : 0, screen);
}

static void on_drawn(Screen *screen)
{
    if (is_waiting(screen))
        client_state_need_invite(screen->client);
    else if (client_state_cup_is(screen->client, CUP_PODIUM))
        screen_wake_in(screen, PODIUM_BEAT_MS);
    room_note_drawn(screen);
}

const ScreenType cup_screen_type = {.size = sizeof(RoomScreen),
                                    .rebindable = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw = draw,
                                    .draw_footer = draw_footer,
                                    .event = take_event,
                                    .drawn = on_drawn,
                                    .wake = screen_redraw,
                                    .revealed = way_back_forget_if_there};
