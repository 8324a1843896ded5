#include "client/screens/room.h"

#include "client/link/catalog.h"
#include "client/screens/commentary_view.h"
#include "client/screens/history_bar.h"
#include "client/screens/outage.h"
#include "client/screens/playing.h"
#include "client/screens/screens.h"
#include "client/screens/theme.h"
#include "client/screens/wall_view.h"
#include "client/screens/way_back.h"

#include <string.h>

bool room_is_scrubbing(const Screen *screen)
{
    return scrubber_is_active((const Scrubber *)screen);
}

bool room_is_stopped(const Screen *screen)
{
    Mode mode = screen->client->frame.info.mode;
    return mode == MODE_FROZEN || mode == MODE_REVIEW;
}

bool room_is_reviewing(const Screen *screen)
{
    return screen->client->frame.info.mode == MODE_REVIEW;
}

bool room_is_paused(const Screen *screen)
{
    const FrameInfo *info = &screen->client->frame.info;
    return screen->client->may & (RIGHT_REWIND | RIGHT_MANAGE) && info->phase == PHASE_PAUSED &&
           info->tick == info->length && !client_state_in_replay(screen->client);
}

void room_resume(Screen *screen)
{
    if (((Scrubber *)screen)->busy || room_is_scrubbing(screen) || room_is_reviewing(screen) ||
        room_is_paused(screen))
        scrubber_then((Scrubber *)screen, "resume");
    else if (room_is_stopped(screen))
        app_toast(screen->app, theme_warning, "only the room's owner can resume it");
}

/* A tenth of a second, or one move; with Shift, ten times that. */
static void scrub(Screen *screen, int steps)
{
    enum { FASTER = 10 };
    int ticks = max_int(1, screen->client->frame.info.hz / 10);
    scrubber_move((Scrubber *)screen,
                  steps * ticks * (screen->app->modifiers & INPUT_SHIFT ? FASTER : 1));
}

void room_scrub_back(Screen *screen)
{
    scrub(screen, -1);
}

void room_scrub_on(Screen *screen)
{
    scrub(screen, 1);
}

void room_show_chat(Screen *screen)
{
    chat_open(screen->app);
}

void room_show_menu(Screen *screen)
{
    app_pause_if_alone(screen->app);
    menu_open(screen->app);
}

void room_choose_game(Screen *screen)
{
    next_game_open(screen->app);
}

static void on_left(Screen *screen)
{
    client_state_leave(screen->client);
    screen_close(screen);
}

/* Only a seat or a place in line among others can be lost, and only the server knows if it would.
 */
void room_leave(Screen *screen)
{
    const ClientState *client = screen->client;
    bool among_others = catalog_count_players(client->room) > 1 ||
                        json_get(client->room, "queue") || client_state_cup(client);
    if (among_others && client_state_wanted_role(client) == ROLE_PLAY && !outage_is_on(client))
        screen_await(screen, protocol_message("leave"), on_left);
    else
        on_left(screen);
}

static void click_board(RoomScreen *room, const Input *input)
{
    Area board = room->view.board;
    if (input->code == MOUSE_DOWN && input->y >= board.y && input->y < board.y + board.height)
        playing_send_click(&room->scrubber.screen,
                           (Point){input->x - board.x + room->view.origin.x,
                                   input->y - board.y + room->view.origin.y});
}

/* A drag that began on the bar goes on wherever the pointer strays. */
void room_take_mouse(RoomScreen *room, const Input *input)
{
    Screen *screen = &room->scrubber.screen;
    Area track = room->view.track;
    if (input->code == MOUSE_DOWN)
        room->dragging = track.width > 0 && input->y == track.y && input->x >= track.x - 1 &&
                         input->x <= track.x + track.width;
    if (input->code == MOUSE_UP)
        room->dragging = false;
    else if (input->code >= MOUSE_WHEEL_UP && room_is_scrubbing(screen))
        scrub(screen, input->code == MOUSE_WHEEL_UP ? -1 : 1);
    else if (room->dragging)
        scrubber_go_to(&room->scrubber,
                       history_bar_tick_at(&screen->client->frame.info, track, input->x));
    else
        click_board(room, input);
}

static const ScreenType *fitting_type(const ClientState *client)
{
    return client_state_cup(client) ? &cup_screen_type : &room_screen_type;
}

void room_take_event(Screen *screen, const char *type, const cJSON *event)
{
    App *app = screen->app;
    BigScreen *big = &((RoomScreen *)screen)->big;
    if (strcmp(type, "frame") == 0) {
        scrubber_follow((Scrubber *)screen);
    } else if (strcmp(type, "room") == 0) {
        screen->type = fitting_type(screen->client);
    } else if (strcmp(type, "chat") == 0 && ((RoomScreen *)screen)->view.chat.width == 0 &&
               (!big->roams || json_get(event, "type"))) { /* not the old line of each room */
        app_toast(app, theme_strong, "%s: %s", json_text(event, "name", "?"),
                  json_text(event, "text", ""));
    } else if (strcmp(type, "recall") == 0) {
        way_back_answer_recall(screen, json_text(event, "room_id", ""));
    } else if (strcmp(type, "left") == 0) {
        Problem why;
        problem_set(&why, "you are out of the room: %s", json_text(event, "reason", "it closed"));
        big->put_out = true;
        if (!big->roams)
            screen_close(screen);
        if (app->depth == 0)
            app->failure = why;
        else
            app_toast(app, theme_warning, "%s", why.text);
    } else if (strcmp(type, "gone") == 0) {
        if (!big->roams)
            screen_close(screen);
        if (app->depth == 0)
            lobby_open(app);
        app_toast(app, theme_warning, "%s", json_text(event, "message", ""));
    }
}

void room_draw(Screen *screen, Area area)
{
    RoomView *view = &((RoomScreen *)screen)->view;
    Buffer controls = {0};
    ((RoomScreen *)screen)->has_room_for_wall = wall_view_fits(area);
    area = wall_view_draw(screen, area, big_screen_pick);
    if (screen->client->frame.info.length == 0)
        playing_explain_controls(screen, client_state_game(screen->client), &controls);
    room_view_draw(view, screen->client, screen->app->keymap, buffer_text(&controls), area);
    buffer_free(&controls);
    screen_hotspot(screen, view->chat, screen_press, 'i');
}

void room_note_drawn(Screen *screen)
{
    commentary_view_await_end(screen);
    big_screen_follow(screen, ((RoomScreen *)screen)->has_room_for_wall);
}

int room_draw_game_hints(Screen *screen, Area row)
{
    enum { OWN_HINTS_COLUMNS = 26 };
    return playing_draw_hints(screen, client_state_game(screen->client),
                              area_part(row, 0, 0, row.width - OWN_HINTS_COLUMNS, 1));
}

void room_open(App *app)
{
    way_back_forget(app);
    screen_open(app, fitting_type(app->client));
    if (app->client->news.text[0])
        app_toast(app, theme_good, "%s", app->client->news.text);
}

static bool is_open(const App *app)
{
    for (int i = 0; i < app->depth; i++)
        if (app->screens[i]->type == &room_screen_type || app->screens[i]->type == &cup_screen_type)
            return true;
    return false;
}

static void on_entered(Screen *from)
{
    bool over_room = is_open(from->app);
    if (from->type->dialog || over_room)
        screen_close(from);
    if (!over_room)
        room_open(from->app);
}

void room_enter(Screen *from, cJSON *request)
{
    screen_await(from, request, on_entered);
}
