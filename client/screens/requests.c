#include "client/screens/requests.h"

#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Screen screen;
    Problem question;
    cJSON *request;
    bool keeps_pause; /* the request has nothing to do with the game */
    Screen *asker;    /* beneath, with its `then`; or NULL */
    void (*then)(Screen *screen);
} Confirm;

void app_pause_if_alone(App *app)
{
    ClientState *client = app->client;
    if (!client_state_plays_alone(client) || !(client->may & RIGHT_REWIND) ||
        client->frame.info.mode != MODE_LIVE)
        return;
    snprintf(app->paused, sizeof app->paused, "%s", client_state_room_name(client));
    client_state_request(client, protocol_message("freeze"), NULL, NULL);
}

void app_end_pause(App *app)
{
    ClientState *client = app->client;
    if (client->role == ROLE_PLAY && strcmp(app->paused, client_state_room_name(client)) == 0)
        client_state_request(client, protocol_message("resume"), app_toast_refusal, app);
    app->paused[0] = '\0';
}

static void on_reply(void *context, const cJSON *reply);
static void on_awaited(void *context, const cJSON *reply);

static void send_request(App *app, cJSON *request, Screen *asker, void (*then)(Screen *screen))
{
    if (asker)
        asker->waiting = then;
    client_state_request(app->client, request, asker ? on_awaited : on_reply,
                         asker ? (void *)asker : app);
}

static void draw_footer(Screen *screen, Area row)
{
    int x = area_text(row, 0, 0, theme_warning, ((Confirm *)screen)->question.text);
    widget_hints(row, x + 2, screen);
}

static void agree(Screen *screen)
{
    Confirm *confirm = (Confirm *)screen;
    screen_close(screen);
    if (!confirm->keeps_pause)
        app_end_pause(screen->app);
    send_request(screen->app, cJSON_Duplicate(confirm->request, true), confirm->asker,
                 confirm->then);
}

static void decline(Screen *screen)
{
    screen_close(screen);
    if (!screen_top(screen->app)->type->dialog)
        app_end_pause(screen->app);
}

/* Any other key is a no, so a slip of the finger costs a player only one key. */
static void take_input(Screen *screen, const Input *input)
{
    if (input->kind == INPUT_KEY && !input->repeat)
        decline(screen);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Confirm *)screen)->request);
}

/* In a cup, Enter is being hit for another try. */
static bool enter_agrees(const Screen *screen)
{
    return !client_state_cup(screen->client);
}

static bool may_close(const Screen *screen)
{
    (void)screen;
    return true;
}

static const Binding bindings[] = {
    {{'y'}, agree, NULL, "y", "yes", NULL},
    {{INPUT_ENTER}, agree, enter_agrees, NULL, NULL, NULL},
    {{INPUT_ESCAPE}, decline, NULL, "esc", "no", NULL},
    {.run = NULL},
};

static Confirm *ask(App *app, const char *question, cJSON *request)
{
    static const ScreenType type = {.size = sizeof(Confirm),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw_footer = draw_footer,
                                    .may_close = may_close,
                                    .release = release};
    Confirm *confirm = screen_open(app, &type);
    problem_set(&confirm->question, "%s", question);
    confirm->request = request;
    return confirm;
}

/* A question about a request that another has followed is dropped. */
static void take_refusal(App *app, const cJSON *reply, Screen *asker, void (*then)(Screen *screen))
{
    if (!link_reply_has_cost(reply)) {
        app_toast_refusal(app, reply);
    } else if (json_int64(reply, "id", -1) == app->asked_id && app->depth > 0) {
        app_pause_if_alone(app);
        Confirm *confirm = ask(app, link_reply_message(reply), cJSON_Duplicate(app->asked, true));
        confirm->asker = asker;
        confirm->then = then;
    }
}

static void on_reply(void *context, const cJSON *reply)
{
    take_refusal(context, reply, NULL, NULL);
}

static void on_awaited(void *context, const cJSON *reply)
{
    Screen *screen = context;
    void (*then)(Screen *) = screen->waiting;
    screen->waiting = NULL;
    if (link_reply_ok(reply))
        then(screen);
    else
        take_refusal(screen->app, reply, screen, then);
}

void screen_await(Screen *screen, cJSON *request, void (*then)(Screen *screen))
{
    App *app = screen->app;
    cJSON_Delete(app->asked);
    app->asked = cJSON_Duplicate(request, true);
    app->asked_id = app->client->reconnect.link.next_id;
    cJSON_AddTrueToObject(request, "careful");
    send_request(app, request, then ? screen : NULL, then);
}

void screen_request(Screen *screen, cJSON *request)
{
    screen_await(screen, request, NULL);
}

void screen_request_if_agreed(Screen *screen, const char *question, cJSON *request)
{
    ask(screen->app, question, request)->keeps_pause = true;
}
