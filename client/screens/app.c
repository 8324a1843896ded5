#include "client/screens/app.h"

#include "client/link/runs.h"
#include "client/screens/outage.h"
#include "client/screens/widgets.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NOTICE_MS = 5000, ATTENTION_MS = 30000, LEAST_COLUMNS = 30, LEAST_ROWS = 8 };

static Screen *top_screen(const App *app)
{
    return app->depth > 0 ? app->screens[app->depth - 1] : NULL;
}

void *screen_open(App *app, const ScreenType *type)
{
    assert(app->depth < APP_MAX_SCREENS);
    Screen *screen = must_alloc(type->size);
    *screen = (Screen){.type = type, .app = app, .client = app->client};
    uv_timer_init(app->client->reconnect.link.loop, &screen->timer);
    app->screens[app->depth++] = screen;
    app->notice[0] = '\0';
    app->hotspots.count = 0;
    app->stale = true;
    return screen;
}

static void free_screen(uv_handle_t *timer)
{
    Screen *screen = CONTAINER_OF(timer, Screen, timer);
    if (screen->type->release)
        screen->type->release(screen);
    free(screen);
}

void screen_close(Screen *screen)
{
    App *app = screen->app;
    while (!uv_is_closing((uv_handle_t *)&screen->timer)) {
        Screen *closed = app->screens[--app->depth];
        link_forget(&app->client->reconnect.link, closed);
        uv_close((uv_handle_t *)&closed->timer, free_screen);
    }
    app->notice[0] = '\0';
    app->hotspots.count = 0;
    app->stale = true;
    Screen *top = top_screen(app);
    if (top && top->type->revealed)
        top->type->revealed(top);
}

bool screen_on_top(const Screen *screen)
{
    return screen == top_screen(screen->app);
}

static void on_wake(uv_timer_t *timer)
{
    Screen *screen = CONTAINER_OF(timer, Screen, timer);
    screen->type->wake(screen);
}

void screen_wake_in(Screen *screen, int milliseconds)
{
    uv_timer_start(&screen->timer, on_wake, milliseconds, 0);
}

void screen_redraw(Screen *screen)
{
    screen->app->stale = true;
}

static void notice_refusal(void *context, const cJSON *reply)
{
    if (!link_reply_ok(reply))
        app_notice(context, theme_error, "%s", link_reply_message(reply));
}

void screen_request(Screen *screen, cJSON *request)
{
    client_state_request(screen->client, request, notice_refusal, screen->app);
}

const Binding *screen_find_binding(const Screen *screen, uint32_t key)
{
    for (const Binding *binding = screen->type->bindings; key && binding && binding->run; binding++)
        for (int i = 0; i < BINDING_MAX_KEYS; i++)
            if (binding->keys[i] == key && (!binding->applies || binding->applies(screen)))
                return binding;
    return NULL;
}

void screen_press(Screen *screen, int key)
{
    const Binding *binding = screen_find_binding(screen, (uint32_t)key);
    if (binding)
        binding->run(screen);
}

void screen_hotspot(Screen *screen, Area area, void (*click)(Screen *screen, int value), int value)
{
    if (screen_on_top(screen))
        hotspots_add(&screen->app->hotspots, (Hotspot){area, click, value});
}

bool app_is_unattended(const App *app)
{
    return app->blurred || uv_now(app->painter.loop) - app->attended_at > ATTENTION_MS;
}

static void on_notice_over(uv_timer_t *timer)
{
    App *app = CONTAINER_OF(timer, App, notice_timer);
    app->notice[0] = '\0';
    app->stale = true;
}

void app_notice(App *app, Pen pen, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(app->notice, sizeof app->notice, format, values);
    va_end(values);
    app->notice_pen = pen;
    app->stale = true;
    uv_timer_start(&app->notice_timer, on_notice_over, NOTICE_MS, 0);
}

static void draw_screens(App *app, Area whole)
{
    int first = app->depth - 1;
    while (first > 0 && app->screens[first]->type->dialog)
        first--;
    Area body = area_part(whole, 0, 0, whole.width, whole.height - 1);
    for (int i = first; i < app->depth; i++)
        if (app->screens[i]->type->draw)
            app->screens[i]->type->draw(app->screens[i], body);
    Screen *top = top_screen(app);
    Area footer = area_inset(area_row(whole, whole.height - 1), 1, 0);
    if (!app->screens[first]->type->draw_footer)
        footer = area_middle(footer, PAGE_COLUMNS - 2, 1);
    if (outage_is_on(app->client))
        outage_draw(top, body, footer);
    else if (top->type->draw_footer)
        top->type->draw_footer(top, footer);
    else if (!widget_notice(footer, app))
        widget_hints(footer, 0, top);
}

/* Runs just before the loop sleeps, so a backlog of frames costs one picture. */
static void on_paint(uv_prepare_t *painter)
{
    App *app = CONTAINER_OF(painter, App, painter);
    int lag = lag_poor_ms(&app->client->lag);
    if ((!app->stale && lag == app->shown_lag) || app->depth == 0)
        return;
    app->stale = false;
    app->shown_lag = lag;
    app->hotspots.count = 0;
    Area whole = display_begin(&app->terminal.display);
    if (whole.width >= LEAST_COLUMNS && whole.height >= LEAST_ROWS) {
        draw_screens(app, whole);
    } else {
        char plea[NOTICE_SIZE];
        snprintf(plea, sizeof plea, "Too small: needs %dx%d", LEAST_COLUMNS, LEAST_ROWS);
        area_paragraph(whole, 0, 0, theme_plain, plea);
    }
    display_show(&app->terminal.display);
    if (top_screen(app)->type->drawn)
        top_screen(app)->type->drawn(top_screen(app));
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

static void route(Screen *top, Input input)
{
    App *app = top->app;
    if (top->type->rebindable)
        input = keymap_apply(app->keymap, input);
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
        pressed_keys_release(&client->pressed, &client->reconnect.link, input->physical);
        return;
    }
    app->stale = true;
    app->attended_at = uv_now(app->painter.loop);
    app->blurred = input->kind == INPUT_BLUR;
    if (app->blurred)
        pressed_keys_release_all(&client->pressed, &client->reconnect.link);
    else if (input->kind != INPUT_FOCUS && app->depth > 0)
        route(top_screen(app), *input);
}

static void on_damaged(Terminal *terminal)
{
    CONTAINER_OF(terminal, App, terminal)->stale = true;
}

/* The server would take seconds to miss us, and the game would be lost by then. */
static void on_suspending(Terminal *terminal)
{
    ClientState *client = CONTAINER_OF(terminal, App, terminal)->client;
    if (client_state_plays_alone(client) && client_state_in_charge(client) &&
        client->frame.info.hz > 0)
        client_state_request(client, protocol_message("freeze"), NULL, NULL);
}

static void on_ended(Terminal *terminal, bool gone)
{
    App *app = CONTAINER_OF(terminal, App, terminal);
    app->client->keeps_seat |= gone && client_state_plays_alone(app->client);
    close_all(app);
}

/* The disk may answer once the player has moved on. Until then, the room's overlay tells of it. */
static void notice_saved(App *app, const cJSON *event)
{
    bool failed = !json_text(event, "run", NULL);
    Buffer outcome = {0};
    runs_add_outcome(&outcome, event);
    if (failed || !app->client->saved)
        app_notice(app, failed ? theme_error : theme_good, "%s", buffer_text(&outcome));
    buffer_free(&outcome);
}

static void on_event(void *context, const char *type, const cJSON *event)
{
    App *app = context;
    app->stale = true;
    if (strcmp(type, "error") == 0)
        notice_refusal(app, event);
    else if (strcmp(type, "saved") == 0)
        notice_saved(app, event);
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
        app_notice(app, theme_good, "connected again");
    } else if (reconnect->state == RECONNECT_ENDED) {
        app->failure = reconnect->link.problem;
        close_all(app);
    }
}

static void run_screens(App *app, void (*first)(App *app))
{
    ClientState *client = app->client;
    uv_loop_t *loop = client->reconnect.link.loop;
    uv_timer_init(loop, &app->notice_timer);
    uv_prepare_init(loop, &app->painter);
    app->attended_at = uv_now(loop);
    uv_prepare_start(&app->painter, on_paint);
    client->listener = (ClientStateListener){on_event, on_connection_changed, app};
    client->reconnect.persistent = true;
    first(app);
    if (client->reconnect.state == RECONNECT_ENDED)
        on_connection_changed(app);
    while (app->depth > 0)
        uv_run(loop, UV_RUN_ONCE);
    client->listener = (ClientStateListener){0};
    client->reconnect.persistent = false;
    link_forget(&client->reconnect.link, app);
    uv_close((uv_handle_t *)&app->painter, NULL);
    uv_close((uv_handle_t *)&app->notice_timer, NULL);
}

bool app_run(ClientState *client, Look look, const Keymap *keymap, void (*first)(App *app),
             Problem *problem)
{
    static const TerminalEvents events = {on_input, on_damaged, on_suspending, on_ended};
    App app = {.client = client, .keymap = keymap};
    if (terminal_open(&app.terminal, client->reconnect.link.loop, &events, look, &app.failure)) {
        run_screens(&app, first);
        terminal_close(&app.terminal);
    }
    uv_run(client->reconnect.link.loop, UV_RUN_NOWAIT);
    *problem = app.failure;
    return !problem->text[0];
}
