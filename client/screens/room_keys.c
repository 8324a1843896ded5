/* The room's keys while it is no cup. playing.c has the game's own. */
#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/commentary_view.h"
#include "client/screens/playback.h"
#include "client/screens/playing.h"
#include "client/screens/practice.h"
#include "client/screens/room.h"
#include "client/screens/screens.h"
#include "client/screens/way_back.h"
#include "client/screens/widgets.h"

static bool is_running(const Screen *screen)
{
    return !room_is_stopped(screen) && screen->client->frame.info.status == STATUS_PLAYING;
}

/* A stray space must not hide a game from a player for whom it would go on. */
static bool is_space_spare(const Screen *screen)
{
    const ClientState *client = screen->client;
    bool may_pause = is_running(screen) && client->frame.info.length > 0 &&
                     (client->role == ROLE_WATCH || client->may & RIGHT_REWIND);
    return (room_is_stopped(screen) || may_pause) &&
           (client_state_in_replay(client) || !catalog_action(client_state_game(client), "space"));
}

static bool is_owner(const Screen *screen)
{
    return screen->client->may & RIGHT_MANAGE && !client_state_in_replay(screen->client);
}

static bool is_over(const Screen *screen)
{
    return client_state_game_over(screen->client) && !room_is_scrubbing(screen);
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
    return is_owner(screen) &&
           (room_is_stopped(screen) || room_is_scrubbing(screen) || is_over(screen));
}

static bool can_rewind(const Screen *screen)
{
    return !room_is_scrubbing(screen) && screen->client->frame.info.length > 0;
}

static bool is_replay_stopped(const Screen *screen)
{
    return room_is_scrubbing(screen) && client_state_in_replay(screen->client);
}

static bool is_replay_at_end(const Screen *screen)
{
    return client_state_in_replay(screen->client) && screen->client->may & RIGHT_MANAGE &&
           screen->client->frame.info.tick == screen->client->frame.info.length;
}

static bool can_resume(const Screen *screen)
{
    return room_is_scrubbing(screen) && !room_is_reviewing(screen);
}

static bool can_pause(const Screen *screen)
{
    const ClientState *client = screen->client;
    return is_running(screen) && (client_state_in_replay(client) ||
                                  (client->may & RIGHT_REWIND && client->frame.info.hz > 0));
}

static bool can_take_over(const Screen *screen)
{
    return room_is_scrubbing(screen) || screen->client->role == ROLE_WATCH;
}

static void freeze(Screen *screen)
{
    scrubber_freeze((Scrubber *)screen, true);
}

static void toggle_pause(Screen *screen)
{
    if (room_is_stopped(screen) || (((Scrubber *)screen)->busy && !((Scrubber *)screen)->then))
        room_resume(screen);
    else
        scrubber_freeze((Scrubber *)screen, false);
}

static void fork_here(Screen *screen)
{
    scrubber_then((Scrubber *)screen, "fork");
}

static void jump_to_start(Screen *screen)
{
    scrubber_go_to((Scrubber *)screen, 0);
}

static void jump_to_end(Screen *screen)
{
    scrubber_go_to((Scrubber *)screen, MAX_RUN_TICKS);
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

/* One dialog may close only to open another, so this waits until the dust has settled. */
static void on_revealed(Screen *screen)
{
    way_back_forget_if_there(screen);
    screen_wake_in(screen, 0);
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

static void show_people(Screen *screen)
{
    people_open(screen->app);
}

static void show_help(Screen *screen)
{
    app_pause_if_alone(screen->app);
    help_open(screen, client_state_game(screen->client));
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
    {{INPUT_ENTER}, room_resume, room_is_paused, NULL, NULL, NULL},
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
     room_is_scrubbing,
     "←→",
     "or drag to scrub",
     "scrub (shift: faster)"},
    {{INPUT_RIGHT}, room_scrub_on, room_is_scrubbing, NULL, NULL, NULL},
    {{INPUT_HOME}, jump_to_start, room_is_scrubbing, "home", NULL, "or end: jump; or drag"},
    {{INPUT_END}, jump_to_end, room_is_scrubbing, NULL, NULL, NULL},
    {{'r'}, room_resume, room_is_reviewing, "r", "back to live", NULL},
    {{'r'}, start_again, is_replay_at_end, "r", "from the start", NULL},
    {{'r'}, room_resume, is_replay_stopped, "r", "play on", NULL},
    {{'r'}, room_resume, can_resume, "r", "resume here", NULL},
    {{'r'}, room_resume, room_is_paused, "r", "resume", NULL},
    {{'r'}, room_resume, NULL, "r", NULL, "resume from there"},
    PLAYBACK_BINDINGS,
    {{'f'}, fork_here, can_take_over, "f", "take over", NULL},
    {{'f'}, fork_here, NULL, "f", NULL, "fork: take over a copy"},
    {{' '}, toggle_pause, is_space_spare, NULL, NULL, NULL},
    {{'y'}, admit, is_asked, NULL, NULL, NULL},
    {{'x'}, decline, is_asked, NULL, NULL, NULL},
    {{'g'}, room_choose_game, can_change_game, "g", "another game", NULL},

    {{'n'}, start_new, NULL, "n", NULL, "a new game"},
    {{INPUT_TAB}, show_people, is_unranked_party, "tab", "standings", NULL},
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

static void take_input(Screen *screen, const Input *input)
{
    if (input->kind == INPUT_MOUSE)
        room_take_mouse((RoomScreen *)screen, input);
    else
        playing_send_key(screen, input);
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
    } else if (client->role == ROLE_PLAY && !room_is_stopped(screen) &&
               !client_state_game_over(client)) {
        x = room_draw_game_hints(screen, row);
    }
    widget_hints(commentary_view_draw(screen, big_screen_is_directed(screen), row), x, screen);
}

const ScreenType room_screen_type = {.size = sizeof(RoomScreen),
                                     .rebindable = true,
                                     .bindings = bindings,
                                     .input = take_input,
                                     .draw = room_draw,
                                     .draw_footer = draw_footer,
                                     .event = room_take_event,
                                     .drawn = on_drawn,
                                     .wake = on_wake,
                                     .revealed = on_revealed};
