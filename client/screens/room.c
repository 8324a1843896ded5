/* The game screen's keys. room_view.c draws it. */
#include "client/link/catalog.h"
#include "client/screens/room_view.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

static bool is_stopped(const Screen *screen)
{
    Mode mode = screen->session->frame.info.mode;
    return mode == MODE_FROZEN || mode == MODE_REVIEW;
}

/* Only the owner, or their deputy, can set a frozen room going. */
static bool can_resume(const Screen *screen)
{
    const Session *session = screen->session;
    Mode mode = session->frame.info.mode;
    return mode == MODE_REVIEW || (mode == MODE_FROZEN && (session->owner || session->deputy));
}

static bool is_running(const Screen *screen)
{
    return !is_stopped(screen) && screen->session->frame.info.status == STATUS_PLAYING;
}

static bool is_space_spare(const Screen *screen)
{
    const Session *session = screen->session;
    return (is_running(screen) || is_stopped(screen)) &&
           !catalog_uses_key(session_game(session), "space");
}

static bool is_owner(const Screen *screen)
{
    return screen->session->owner;
}

static bool can_go_again(const Screen *screen)
{
    return is_owner(screen) && (is_stopped(screen) || session_game_over(screen->session));
}

static void freeze(Screen *screen)
{
    screen_request(screen, protocol_message("freeze"));
}

static void resume(Screen *screen)
{
    if (can_resume(screen))
        screen_request(screen, protocol_message("resume"));
    else if (is_stopped(screen))
        app_notice(screen->app, theme_warning, "only the room's owner can resume it");
}

static void toggle_pause(Screen *screen)
{
    (is_stopped(screen) ? resume : freeze)(screen);
}

static void restart(Screen *screen, bool fresh, const char *question)
{
    cJSON *request = protocol_message("restart");
    cJSON_AddBoolToObject(request, "fresh", fresh);
    if (is_owner(screen) && is_running(screen))
        confirm_open(screen->app, question, request);
    else
        screen_request(screen, request);
}

static void start_again(Screen *screen)
{
    restart(screen, false, "Clear this game and start it again?");
}

static void start_new(Screen *screen)
{
    restart(screen, true, "Give up this game for a new one?");
}

static void show_chat(Screen *screen)
{
    chat_open(screen->app);
}

static void show_menu(Screen *screen)
{
    menu_open(screen->app);
}

static void show_help(Screen *screen)
{
    help_open(screen->app, session_game(screen->session), screen->type->bindings);
}

static void leave(Screen *screen)
{
    session_leave(screen->session);
    screen_close(screen);
}

/* A key with two rows does the same in both: the first says when it deserves a hint. */
static const Binding bindings[] = {
    {{'p'}, toggle_pause, is_running, "p", "pause", NULL},
    {{'p'}, toggle_pause, NULL, "p", NULL, "pause, or play on"},
    {{' '}, toggle_pause, is_space_spare, NULL, NULL, NULL},
    {{'t'}, freeze, NULL, "t", NULL, "freeze"},
    {{'r'}, resume, can_resume, "r", "resume", NULL},
    {{'r'}, resume, NULL, "r", NULL, "resume"},
    {{'n'}, start_new, is_owner, "n", "new game", NULL},
    {{'n'}, start_new, NULL, "n", NULL, "a new game"},
    {{'c'}, start_again, can_go_again, "c", "same again", NULL},
    {{'c'}, start_again, NULL, "c", NULL, "clear, and start again"},
    {{'i'}, show_chat, NULL, "i", "chat", "chat"},
    {{'m'}, show_menu, NULL, "m", "menu", "play or watch, invite"},
    {{'?'}, show_help, NULL, "?", "help", NULL},
    {{'q', INPUT_ESCAPE}, leave, NULL, "q", "leave", "leave the room"},
    {.run = NULL},
};

/* The protocol's name for a key. False for a key that it has no name for. */
static bool name_key(const Input *input, char name[KEY_SIZE])
{
    static const struct {
        uint32_t code;
        const char *name;
    } named[] = {{INPUT_LEFT, "left"}, {INPUT_RIGHT, "right"}, {INPUT_UP, "up"},
                 {INPUT_DOWN, "down"}, {' ', "space"},         {INPUT_ENTER, "enter"},
                 {INPUT_TAB, "tab"}};
    uint32_t code = input_plain_key(input);
    for (int i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == code)
            return snprintf(name, KEY_SIZE, "%s", named[i].name) > 0;
    if (!code || !input_is_text(input))
        return false;
    name[utf8_encode(code, name)] = '\0';
    return true;
}

static void send_key(Screen *screen, const Input *input)
{
    Session *session = screen->session;
    char name[KEY_SIZE];
    if (!name_key(input, name))
        return;
    if (session->role == ROLE_PLAY) {
        cJSON *tap = protocol_message("key");
        json_add_text(tap, "key", name);
        link_send(&session->link, tap);
    } else if (catalog_uses_key(session_game(session), name) && !catalog_is_demo(session->room)) {
        app_notice(screen->app, theme_warning, "you are watching; press m to join in");
    }
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    App *app = screen->app;
    if (strcmp(type, "chat") == 0) {
        app_notice(app, theme_strong, "%s: %s", json_text(event, "name", "?"),
                   json_text(event, "text", ""));
    } else if (strcmp(type, "left") == 0) {
        Problem why;
        problem_set(&why, "you are out of the room: %s", json_text(event, "reason", "it closed"));
        screen_close(screen);
        if (app->depth == 0)
            app->failure = why;
        else
            app_notice(app, theme_warning, "%s", why.text);
    }
}

static void draw(Screen *screen, Area area)
{
    room_view_draw(screen->session, area);
}

/* The game's own keys, with all of its arrows as one hint. */
static int draw_game_hints(const cJSON *game, Area row)
{
    const cJSON *actions = catalog_list(game, "actions");
    const cJSON *action;
    Buffer arrows = {0};
    static const char *const directions[] = {"left", "right", "up", "down", NULL};
    for (int i = 0; directions[i]; i++)
        if (catalog_uses_key(game, directions[i]))
            buffer_add_text(&arrows, widget_key_symbol(directions[i]));
    int x = arrows.size ? widget_hint(row, 0, arrows.bytes, "move") : 0;
    buffer_free(&arrows);
    cJSON_ArrayForEach (action, actions) {
        const char *key = cJSON_GetStringValue(cJSON_GetArrayItem(catalog_list(action, "keys"), 0));
        if (key && protocol_find_word(directions, key) < 0)
            x = widget_hint(row, x, key, json_text(action, "label", ""));
    }
    return x;
}

static void draw_footer(Screen *screen, Area row)
{
    enum { OWN_HINTS_COLUMNS = 52 };
    const Session *session = screen->session;
    if (widget_notice(row, screen->app))
        return;
    int x = 0;
    if (session->role == ROLE_PLAY && !is_stopped(screen) && !session_game_over(session))
        x = draw_game_hints(session_game(session),
                            area_part(row, 0, 0, row.width - OWN_HINTS_COLUMNS, 1));
    widget_hints(row, x, screen);
}

void room_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Screen),
                                    .bindings = bindings,
                                    .input = send_key,
                                    .draw = draw,
                                    .draw_footer = draw_footer,
                                    .event = take_event};
    screen_open(app, &type);
}

static void on_entered(void *context, const cJSON *reply)
{
    Screen *from = context;
    from->waiting = false;
    if (!link_reply_ok(reply)) {
        app_notice(from->app, theme_error, "%s", link_reply_message(reply));
        return;
    }
    if (from->type->dialog)
        screen_close(from);
    room_open(from->app);
}

void room_enter(Screen *from, cJSON *request)
{
    from->waiting = true;
    link_request(&from->session->link, request, on_entered, from);
}
