#include "client/screens/app.h"

#include "client/link/runs.h"
#include "client/screens/outage.h"
#include "client/screens/playing.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum {
    LEAST_COLUMNS = 30,
    LEAST_ROWS = 8,
    DOUBLE_PRESS_MS = 700,
    DOUBLE_ENTER_MS = 300,
    AUTO_REPEAT_MS = 80
};

static void draw_screens(App *app, Area whole)
{
    int first = app->depth - 1;
    while (first > 0 && app->screens[first]->type->dialog)
        first--;
    Area body = area_part(whole, 0, 0, whole.width, whole.height - 1);
    for (int i = first; i < app->depth; i++)
        if (app->screens[i]->type->draw)
            app->screens[i]->type->draw(app->screens[i], body);
    Screen *top = screen_top(app);
    Area footer = area_inset(area_row(whole, whole.height - 1), 1, 0);
    if (!app->screens[first]->type->draw_footer)
        footer = area_middle(footer, PAGE_COLUMNS - 2, 1);
    if (outage_is_on(app->client))
        outage_draw(top, body, footer);
    else if (top->type->draw_footer)
        top->type->draw_footer(top, footer);
    else if (!widget_toast(footer, app))
        widget_hints(footer, 0, top);
}

/* Runs just before the loop sleeps, so a backlog of frames costs one picture. */
static void on_paint(uv_prepare_t *painter)
{
    App *app = CONTAINER_OF(painter, App, painter);
    int lag = lag_poor_ms(&app->client->lag);
    app->client->lag.terminal_ms = app->terminal.receipts.last_ms;
    if ((!app->stale && lag == app->shown_lag) || app->depth == 0 ||
        !terminal_wants_picture(&app->terminal))
        return;
    app->stale = false;
    app->shown_lag = lag;
    app->hotspots.count = 0;
    Area whole = display_begin(&app->terminal.display);
    if (whole.width >= LEAST_COLUMNS && whole.height >= LEAST_ROWS) {
        draw_screens(app, whole);
    } else {
        char plea[TOAST_SIZE];
        snprintf(plea, sizeof plea, "Too small: needs %dx%d", LEAST_COLUMNS, LEAST_ROWS);
        area_paragraph(whole, 0, 0, theme_plain, plea);
    }
    terminal_show(&app->terminal, app->client->frame.info.tick);
    if (screen_top(app)->type->drawn)
        screen_top(app)->type->drawn(screen_top(app));
}

static void close_all(App *app)
{
    if (app->depth > 0)
        screen_close(app->screens[0]);
}

/* The wheel stands for the up and down keys. */
static bool take_mouse(Screen *top, const Input *input)
{
    const Hotspot *hotspot = hotspots_find(&top->app->hotspots, input->x, input->y);
    int arrow = input->code == MOUSE_WHEEL_UP     ? INPUT_UP
                : input->code == MOUSE_WHEEL_DOWN ? INPUT_DOWN
                                                  : 0;
    if (input->code == MOUSE_DOWN && hotspot && hotspot->click)
        hotspot->click(top, hotspot->value);
    else if (screen_find_binding(top, arrow))
        screen_press(top, arrow);
    else
        return false;
    return true;
}

/* A key that is held moves on, but doesn't quit or toggle again. */
static bool take_key(Screen *top, const Input *input)
{
    const Binding *binding = screen_find_binding(top, input_plain_key(input));
    if (binding && (!input->repeat || input->code >= INPUT_LEFT))
        binding->run(top);
    return binding;
}

/* The key or click that led into a room, or back to it, does nothing there while it is doubled or
 * held. Enter and space also start the game, so a second one is soon taken as meant. */
static bool is_doubled(const Screen *top, const Input *input)
{
    App *app = top->app;
    LastPress *last = &app->last_press;
    if (input->kind != INPUT_KEY && input->code != MOUSE_DOWN)
        return false;
    uint64_t now = uv_now(app->painter.loop);
    bool starts = input->code == INPUT_ENTER || input->code == ' ';
    bool leaves = input->code == INPUT_ESCAPE || input->code == 'q';
    bool is_held = input->repeat || now - last->repeated_at < AUTO_REPEAT_MS;
    bool again = input->code == last->input.code && input->x == last->input.x &&
                 input->y == last->input.y &&
                 (is_held || now - last->at < (starts ? DOUBLE_ENTER_MS : DOUBLE_PRESS_MS));
    bool has_moved = top != last->screen || last->rooms_entered != app->client->rooms_entered;
    app->key_gap_ms = input->code == last->input.code ? now - last->repeated_at : UINT64_MAX;
    last->repeated_at = now;
    bool steps = input->code == '[' || input->code == ']' || input->code == INPUT_PAGE_UP ||
                 input->code == INPUT_PAGE_DOWN;
    if (again && has_moved && top->type->rebindable && !leaves && (!steps || is_held))
        return true;
    *last = (LastPress){*input, now, now, top, app->client->rooms_entered};
    return false;
}

static void route(Screen *top, Input input)
{
    App *app = top->app;
    if (is_doubled(top, &input))
        return;
    if (top->type->rebindable)
        input = playing_by_place(app->client, keymap_apply(app->keymap, input));
    if (top->waiting || (outage_is_on(app->client) && !outage_admits(top, &input)))
        return;
    app->modifiers = input.modifiers;
    bool taken = input.kind == INPUT_MOUSE ? take_mouse(top, &input) : take_key(top, &input);
    if (!taken && top->type->input)
        top->type->input(top, &input);
}

/* A key comes up in the game whichever screen is on top by then. */
static void on_input(Terminal *terminal, const Input *input)
{
    App *app = CONTAINER_OF(terminal, App, terminal);
    ClientState *client = app->client;
    if (input->kind == INPUT_RELEASE) {
        pressed_keys_release(&client->pressed, &client->reconnect.link, input->physical,
                             app_tick_on_screen(app));
        return;
    }
    app->stale = true;
    app->attended_at = uv_now(app->painter.loop);
    app->blurred = input->kind == INPUT_BLUR;
    if (app->blurred)
        pressed_keys_release_all(&client->pressed, &client->reconnect.link);
    else if (input->kind != INPUT_FOCUS && app->depth > 0)
        route(screen_top(app), *input);
}

static void on_damaged(Terminal *terminal)
{
    CONTAINER_OF(terminal, App, terminal)->stale = true;
}

/* The server would take seconds to miss us, and the game would be lost by then. */
static void on_suspending(Terminal *terminal)
{
    ClientState *client = CONTAINER_OF(terminal, App, terminal)->client;
    if (client_state_plays_alone(client) && client->may & RIGHT_REWIND && client->frame.info.hz > 0)
        client_state_request(client, protocol_message("freeze"), NULL, NULL);
}

static void on_ended(Terminal *terminal, bool gone)
{
    App *app = CONTAINER_OF(terminal, App, terminal);
    app->client->keeps_seat |=
        gone && (client_state_plays_alone(app->client) || app->client->entered);
    close_all(app);
}

/* The disk may answer once the player has moved on. Until then, the room's notice tells of it. */
static void toast_saved(App *app, const cJSON *event)
{
    bool failed = !json_text(event, "run", NULL);
    Buffer outcome = {0};
    runs_add_outcome(&outcome, event);
    if (failed || !app->client->saved)
        app_toast(app, failed ? theme_error : theme_good, "%s", buffer_text(&outcome));
    buffer_free(&outcome);
}

static void on_event(void *context, const char *type, const cJSON *event)
{
    App *app = context;
    app->stale = true;
    if (strcmp(type, "error") == 0)
        app_toast_refusal(app, event);
    else if (strcmp(type, "saved") == 0 && !client_state_cup(app->client))
        toast_saved(app, event);
    else if (strcmp(type, "you") == 0 && json_text(event, "news", NULL))
        app_toast(app, theme_good, "%s", json_text(event, "news", ""));
    else if (strcmp(type, "call") == 0)
        display_ring();
    else if (strcmp(type, "renamed") == 0)
        app_toast(app, theme_good, "you are now %s", app->client->name);
    else if (strcmp(type, "stale") == 0)
        app_toast(app, theme_warning, "%s",
                  json_true(event, "stale") ? "this relay has lost the server; waiting for it"
                                            : "the server is back");
    for (int i = 0; i < app->depth; i++)
        if (app->screens[i]->type->event)
            app->screens[i]->type->event(app->screens[i], type, event);
}

static void on_connection_changed(void *context)
{
    App *app = context;
    const Reconnect *reconnect = &app->client->reconnect;
    app->stale = true;
    if (reconnect->state == RECONNECT_UP) {
        app_toast(app, theme_good, "connected again");
    } else if (reconnect->state == RECONNECT_ENDED) {
        app->failure = reconnect->link.problem;
        close_all(app);
    }
}

static void run_screens(App *app, void (*first)(App *app))
{
    ClientState *client = app->client;
    uv_loop_t *loop = client->reconnect.link.loop;
    uv_timer_init(loop, &app->toast_timer);
    uv_prepare_init(loop, &app->painter);
    app->attended_at = uv_now(loop);
    uv_prepare_start(&app->painter, on_paint);
    client->listener = (ClientStateListener){on_event, on_connection_changed, app};
    client->reconnect.persistent = true;
    lag_measure(&client->lag, &client->reconnect.link);
    first(app);
    if (client->reconnect.state == RECONNECT_ENDED)
        on_connection_changed(app);
    while (app->depth > 0)
        uv_run(loop, UV_RUN_ONCE);
    client->listener = (ClientStateListener){0};
    client->reconnect.persistent = false;
    link_forget(&client->reconnect.link, app);
    cJSON_Delete(app->asked);
    cJSON_Delete(app->way_back);
    uv_close((uv_handle_t *)&app->painter, NULL);
    uv_close((uv_handle_t *)&app->toast_timer, NULL);
}

bool app_run(ClientState *client, Look look, const Keymap *keymap, const char *friend_name,
             void (*first)(App *app), Problem *problem)
{
    static const TerminalEvents events = {on_input, on_damaged, on_suspending, on_ended};
    App app = {.client = client,
               .keymap = keymap,
               .friend_name = friend_name,
               .controls = keymap->controls};
    if (terminal_open(&app.terminal, client->reconnect.link.loop, &events, look, &app.failure)) {
        run_screens(&app, first);
        terminal_close(&app.terminal);
    }
    uv_run(client->reconnect.link.loop, UV_RUN_NOWAIT);
    *problem = app.failure;
    return !problem->text[0];
}
