#include "client/screens/screen.h"

#include "client/screens/theme.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { TOAST_MS = 5000, ATTENTION_MS = 30000 };

Screen *screen_top(const App *app)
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
    app->toast[0] = '\0';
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
    app->toast[0] = '\0';
    app->hotspots.count = 0;
    app->stale = true;
    Screen *top = screen_top(app);
    if (top && top->type->revealed)
        top->type->revealed(top);
}

void screen_close_keeping_toast(Screen *screen)
{
    char first = screen->app->toast[0];
    screen_close(screen);
    screen->app->toast[0] = first;
}

bool screen_on_top(const Screen *screen)
{
    return screen == screen_top(screen->app);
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

void app_toast_refusal(void *context, const cJSON *reply)
{
    if (!link_reply_ok(reply))
        app_toast(context, theme_error, "%s", link_reply_message(reply));
}

const Keymap *screen_keymap(const Screen *screen)
{
    return screen->type->rebindable ? screen->app->keymap : NULL;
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

bool app_has_sticky_keys(const App *app)
{
    return app->controls == CONTROLS_AUTO ? !app->terminal.decoder.releases
                                          : app->controls == CONTROLS_STICKY;
}

int app_tick_on_screen(const App *app)
{
    return app->client->lag.told_ms ? min_int(app->terminal.receipts.shown, MAX_RUN_TICKS) : 0;
}

static void on_toast_over(uv_timer_t *timer)
{
    App *app = CONTAINER_OF(timer, App, toast_timer);
    app->toast[0] = '\0';
    app->stale = true;
}

void app_toast(App *app, Pen pen, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(app->toast, sizeof app->toast, format, values);
    va_end(values);
    app->toast_pen = pen;
    app->stale = true;
    uv_timer_start(&app->toast_timer, on_toast_over, TOAST_MS, 0);
}

static bool may_close(const Screen *screen)
{
    const ScreenType *type = screen->type;
    return !screen->waiting && (type->may_close ? type->may_close(screen) : !type->input);
}

void screen_uncover(Screen *screen)
{
    for (Screen *top; (top = screen_top(screen->app)) != screen && may_close(top);)
        screen_close(top);
}
