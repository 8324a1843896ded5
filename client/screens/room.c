/* The game screen's own keys. playing.c has the game's, and room_view.c draws it. */
#include "client/screens/room.h"

#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/commentary_view.h"
#include "client/screens/history_bar.h"
#include "client/screens/outage.h"
#include "client/screens/playback.h"
#include "client/screens/playing.h"
#include "client/screens/practice.h"
#include "client/screens/screens.h"
#include "client/screens/wall_view.h"
#include "client/screens/way_back.h"
#include "client/screens/widgets.h"

#include <string.h>

static const ScreenType room_type;

static Scrubber *scrubber_of(Screen *screen)
{
    return (Scrubber *)screen;
}

static bool is_scrubbing(const Screen *screen)
{
    return scrubber_is_active((const Scrubber *)screen);
}

static bool is_stopped(const Screen *screen)
{
    Mode mode = screen->client->frame.info.mode;
    return mode == MODE_FROZEN || mode == MODE_REVIEW;
}

static bool is_running(const Screen *screen)
{
    return !is_stopped(screen) && screen->client->frame.info.status == STATUS_PLAYING;
}

/* A stray space must not hide a game from a player for whom it would go on. */
static bool is_space_spare(const Screen *screen)
{
    const ClientState *client = screen->client;
    bool may_pause = is_running(screen) && client->frame.info.length > 0 &&
                     (client->role == ROLE_WATCH || client->may & RIGHT_REWIND);
    return (is_stopped(screen) || may_pause) &&
           (client_state_in_replay(client) || !catalog_action(client_state_game(client), "space"));
}

static bool is_owner(const Screen *screen)
{
    return screen->client->may & RIGHT_MANAGE && !client_state_in_replay(screen->client);
}

static bool is_over(const Screen *screen)
{
    return client_state_game_over(screen->client) && !is_scrubbing(screen);
}

static bool can_start(const Screen *screen)
{
    return screen->client->may & RIGHT_START && screen->client->frame.info.phase == PHASE_READY &&
           !client_state_in_replay(screen->client);
}

static bool can_go_again(const Screen *screen)
{
    return is_owner(screen) && is_over(screen);
}

static bool can_clear(const Screen *screen)
{
    return is_owner(screen) && (is_stopped(screen) || is_scrubbing(screen) || is_over(screen));
}

static bool can_rewind(const Screen *screen)
{
    return !is_scrubbing(screen) && screen->client->frame.info.length > 0;
}

bool room_is_reviewing(const Screen *screen)
{
    return screen->client->frame.info.mode == MODE_REVIEW;
}

static bool is_replay_stopped(const Screen *screen)
{
    return is_scrubbing(screen) && client_state_in_replay(screen->client);
}

static bool is_replay_at_end(const Screen *screen)
{
    return client_state_in_replay(screen->client) && screen->client->may & RIGHT_MANAGE &&
           screen->client->frame.info.tick == screen->client->frame.info.length;
}

static bool can_resume(const Screen *screen)
{
    return is_scrubbing(screen) && !room_is_reviewing(screen);
}

static bool is_paused(const Screen *screen)
{
    const FrameInfo *info = &screen->client->frame.info;
    return screen->client->may & (RIGHT_REWIND | RIGHT_MANAGE) && info->phase == PHASE_PAUSED &&
           info->tick == info->length && !client_state_in_replay(screen->client);
}

static bool can_pause(const Screen *screen)
{
    const ClientState *client = screen->client;
    return is_running(screen) && (client_state_in_replay(client) ||
                                  (client->may & RIGHT_REWIND && client->frame.info.hz > 0));
}

static bool can_take_over(const Screen *screen)
{
    return is_scrubbing(screen) || screen->client->role == ROLE_WATCH;
}

static void freeze(Screen *screen)
{
    scrubber_freeze(scrubber_of(screen), true);
}

void room_resume(Screen *screen)
{
    if (scrubber_of(screen)->busy || is_scrubbing(screen) || room_is_reviewing(screen) ||
        is_paused(screen))
        scrubber_then(scrubber_of(screen), "resume");
    else if (is_stopped(screen))
        app_toast(screen->app, theme_warning, "only the room's owner can resume it");
}

static void toggle_pause(Screen *screen)
{
    if (is_stopped(screen) || (scrubber_of(screen)->busy && !scrubber_of(screen)->then))
        room_resume(screen);
    else
        scrubber_freeze(scrubber_of(screen), false);
}

static void fork_here(Screen *screen)
{
    scrubber_then(scrubber_of(screen), "fork");
}

/* A tenth of a second, or one move; with Shift, ten times that. */
static void scrub(Screen *screen, int steps)
{
    enum { FASTER = 10 };
    int ticks = max_int(1, screen->client->frame.info.hz / 10);
    scrubber_move(scrubber_of(screen),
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

static void jump_to_start(Screen *screen)
{
    scrubber_go_to(scrubber_of(screen), 0);
}

static void jump_to_end(Screen *screen)
{
    scrubber_go_to(scrubber_of(screen), MAX_RUN_TICKS);
}

static void restart(Screen *screen, bool fresh)
{
    cJSON *request = protocol_message("restart");
    cJSON_AddBoolToObject(request, "fresh", fresh);
    screen_request(screen, request);
}

static void start_again(Screen *screen)
{
    restart(screen, false);
}

static void start_new(Screen *screen)
{
    restart(screen, true);
}

static void start(Screen *screen)
{
    screen_request(screen, protocol_message("start"));
}

static bool can_retry_fork(const Screen *screen)
{
    return practice_is_in_fork(screen) && can_clear(screen);
}

static void show_branches(Screen *screen)
{
    scores_open_branches(screen->app);
}

static bool can_start_round(const Screen *screen)
{
    return screen->client->may & RIGHT_START && is_over(screen) &&
           client_state_match(screen->client);
}

static bool can_change_game(const Screen *screen)
{
    return can_go_again(screen) && client_state_match(screen->client);
}

static void choose_game(Screen *screen)
{
    next_game_open(screen->app);
}

static bool is_offered_cup(const Screen *screen)
{
    return screen->client->may & RIGHT_MANAGE && json_true(screen->client->room, "offers_cup") &&
           !catalog_action(client_state_game(screen->client), "u");
}

static void make_cup(Screen *screen)
{
    screen_request(screen, room_request_cup("configure"));
}

static bool can_start_bots(const Screen *screen)
{
    return can_start(screen) && client_state_takes_turns(screen->client);
}

static bool is_asked(const Screen *screen)
{
    return screen->client->may & RIGHT_MODERATE && json_text(screen->client->room, "asker", NULL) &&
           !catalog_action(client_state_game(screen->client), "y") &&
           !catalog_action(client_state_game(screen->client), "x");
}

static void answer(Screen *screen, const char *type)
{
    cJSON *request = protocol_message(type);
    json_add_text(request, "person", json_text(screen->client->room, "asker_person", ""));
    screen_request(screen, request);
}

static void admit(Screen *screen)
{
    answer(screen, "admit");
}

static void decline(Screen *screen)
{
    answer(screen, "decline");
}

void room_show_chat(Screen *screen)
{
    chat_open(screen->app);
}

/* One dialog may close only to open another, so this waits until the dust has settled. */
static void on_revealed(Screen *screen)
{
    way_back_forget_if_there(screen);
    screen_wake_in(screen, 0);
}

void room_note_drawn(Screen *screen)
{
    commentary_view_await_end(screen);
    big_screen_follow(screen, ((RoomScreen *)screen)->has_room_for_wall);
}

/* A turn-based game's clock moves on without frames. */
static void on_drawn(Screen *screen)
{
    const FrameInfo *info = &screen->client->frame.info;
    if (info->hz == 0 && is_running(screen) && !uv_is_active((uv_handle_t *)&screen->timer))
        screen_wake_in(screen, 1000 - client_state_played_ms(screen->client) % 1000);
    room_note_drawn(screen);
}

static void on_wake(Screen *screen)
{
    if (screen_on_top(screen))
        app_end_pause(screen->app);
    screen_redraw(screen);
}

void room_show_menu(Screen *screen)
{
    app_pause_if_alone(screen->app);
    menu_open(screen->app);
}

static void show_scores(Screen *screen)
{
    scores_open_for_room(screen->app);
}

static bool has_ended(const Screen *screen)
{
    return client_state_game_over(screen->client);
}

static bool is_unranked_party(const Screen *screen)
{
    return client_state_match(screen->client) && screen->client->frame.info.board == NO_BOARD &&
           screen->client->frame.info.phase != PHASE_RUNNING;
}

static void show_standings(Screen *screen)
{
    people_open(screen->app);
}

static void show_help(Screen *screen)
{
    app_pause_if_alone(screen->app);
    help_open(screen, client_state_game(screen->client));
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

/* A key with two rows does the same in both: the first says when it deserves a hint.
 * The last hints are the first to go when the line is full. */
static const Binding bindings[] = {
    {{INPUT_ESCAPE}, room_resume, room_is_reviewing, NULL, NULL, NULL},
    {{'q', INPUT_ESCAPE}, way_back_take, way_back_leads_to_cup, "q", "back to the cup", NULL},
    {{'q', INPUT_ESCAPE}, way_back_take, way_back_is_open, "q", "back to the room", NULL},
    {{'u'}, make_cup, is_offered_cup, "u", "a cup: all play", NULL},
    {{INPUT_ENTER, 'n'}, start, can_start_round, "enter", "next round", NULL},
    {{INPUT_ENTER}, start, can_go_again, "enter", "go again", NULL},
    {{INPUT_ENTER}, start, can_start_bots, "enter", "start", NULL},
    {{INPUT_ENTER}, start, can_start, NULL, NULL, NULL},
    {{INPUT_ENTER}, room_resume, is_paused, NULL, NULL, NULL},
    {{INPUT_ENTER}, show_branches, practice_has_branches, "enter", "branches", NULL},
    {{'r', INPUT_BACKSPACE}, practice_retry, practice_has_lost, "r", "retry 3 s", NULL},
    {{INPUT_BACKSPACE},
     practice_retry,
     practice_can_retry,
     "bksp",
     "retry",
     "retry a death: back 3 s"},
    {{INPUT_BACKSPACE}, practice_open_parent, practice_has_parent, "bksp", "parent", NULL},
    {{'t'}, freeze, can_rewind, "t", "rewind", NULL},
    {{'t'}, freeze, NULL, "t", NULL, "freeze, to rewind"},
    {{INPUT_LEFT},
     room_scrub_back,
     is_scrubbing,
     "←→",
     "or drag to scrub",
     "scrub (shift: faster)"},
    {{INPUT_RIGHT}, room_scrub_on, is_scrubbing, NULL, NULL, NULL},
    {{INPUT_HOME}, jump_to_start, is_scrubbing, "home", NULL, "or end: jump; or drag"},
    {{INPUT_END}, jump_to_end, is_scrubbing, NULL, NULL, NULL},
    {{'r'}, room_resume, room_is_reviewing, "r", "back to live", NULL},
    {{'r'}, start_again, is_replay_at_end, "r", "from the start", NULL},
    {{'r'}, room_resume, is_replay_stopped, "r", "play on", NULL},
    {{'r'}, room_resume, can_resume, "r", "resume here", NULL},
    {{'r'}, room_resume, is_paused, "r", "resume", NULL},
    {{'r'}, room_resume, NULL, "r", NULL, "resume from there"},
    PLAYBACK_BINDINGS,
    {{'f'}, fork_here, can_take_over, "f", "take over", NULL},
    {{'f'}, fork_here, NULL, "f", NULL, "fork: take over a copy"},
    {{' '}, toggle_pause, is_space_spare, NULL, NULL, NULL},
    {{'y'}, admit, is_asked, NULL, NULL, NULL},
    {{'x'}, decline, is_asked, NULL, NULL, NULL},
    {{'g'}, choose_game, can_change_game, "g", "another game", NULL},

    {{'n'}, start_new, NULL, "n", NULL, "a new game"},
    {{INPUT_TAB}, show_standings, is_unranked_party, "tab", "standings", NULL},
    {{INPUT_TAB}, show_scores, has_ended, "tab", "scores", "scores, after a game"},
    {{'c'}, practice_retry_fork, can_retry_fork, "c", "from the fork", NULL},
    {{'c'}, practice_retry_fork, practice_is_in_fork, NULL, NULL, NULL},
    {{'c'}, start_again, can_clear, "c", "clear", NULL},
    {{'c'}, start_again, NULL, "c", NULL, "clear, and start again"},
    {{'?'}, show_help, NULL, "?", "help", NULL},
    {{'q', INPUT_ESCAPE}, room_leave, NULL, "q", "leave", "leave the room"},
    {{INPUT_UP}, practice_jump_back, practice_can_jump, "↑↓", "jump", "jump between milestones"},
    {{INPUT_DOWN}, practice_jump_on, practice_can_jump, NULL, NULL, NULL},
    {{'m'}, room_show_menu, NULL, "m", "menu", "play, invite, save"},
    BIG_SCREEN_BINDINGS,
    {{'i'}, room_show_chat, NULL, "i", "chat", "chat"},
    {{'p'}, toggle_pause, can_pause, "p", "pause", NULL},
    {{'p'}, toggle_pause, NULL, "p", NULL, "pause, or play on"},
    {.run = NULL},
};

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
    else if (input->code >= MOUSE_WHEEL_UP && is_scrubbing(screen))
        scrub(screen, input->code == MOUSE_WHEEL_UP ? -1 : 1);
    else if (room->dragging)
        scrubber_go_to(&room->scrubber,
                       history_bar_tick_at(&screen->client->frame.info, track, input->x));
    else
        click_board(room, input);
}

static void take_input(Screen *screen, const Input *input)
{
    if (input->kind == INPUT_MOUSE)
        room_take_mouse((RoomScreen *)screen, input);
    else
        playing_send_key(screen, input);
}

static const ScreenType *fitting_type(const ClientState *client)
{
    return client_state_cup(client) ? &cup_screen_type : &room_type;
}

void room_take_event(Screen *screen, const char *type, const cJSON *event)
{
    App *app = screen->app;
    BigScreen *big = &((RoomScreen *)screen)->big;
    if (strcmp(type, "frame") == 0) {
        scrubber_follow(scrubber_of(screen));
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

int room_draw_game_hints(Screen *screen, Area row)
{
    enum { OWN_HINTS_COLUMNS = 26 };
    return playing_draw_hints(screen, client_state_game(screen->client),
                              area_part(row, 0, 0, row.width - OWN_HINTS_COLUMNS, 1));
}

static void draw_footer(Screen *screen, Area row)
{
    const ClientState *client = screen->client;
    if (widget_toast(row, screen->app))
        return;
    int x = 0;
    if (is_asked(screen)) {
        x = area_printf(row, 0, 0, theme_warning, "%s asks to steer",
                        json_text(client->room, "asker", ""));
        x = widget_hint(row, widget_hint(row, x + 2, "y", "agree"), "x", "decline");
    } else if (client->role == ROLE_PLAY && !is_stopped(screen) &&
               !client_state_game_over(client)) {
        x = room_draw_game_hints(screen, row);
    }
    widget_hints(commentary_view_draw(screen, big_screen_is_directed(screen), row), x, screen);
}

static const ScreenType room_type = {.size = sizeof(RoomScreen),
                                     .rebindable = true,
                                     .bindings = bindings,
                                     .input = take_input,
                                     .draw = room_draw,
                                     .draw_footer = draw_footer,
                                     .event = room_take_event,
                                     .drawn = on_drawn,
                                     .wake = on_wake,
                                     .revealed = on_revealed};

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
        if (app->screens[i]->type == &room_type || app->screens[i]->type == &cup_screen_type)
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
