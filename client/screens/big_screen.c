/* `arcade watch` without a room. It lies unseen beneath the room's screen, and keeps going to the
 * room that the server features, or to wherever a friend plays. */
#include "client/link/catalog.h"
#include "client/screens/screens.h"
#include "client/screens/theme.h"

#include <string.h>

enum { LOOK_MS = 2000, LINGER_MS = 2500 };

typedef struct {
    Screen screen;
    bool moved;   /* a frame has come since the last look */
    bool put_out; /* of some room, so the answer that everyone gets may not do for us */
} BigScreen;

/* Someone who has joined in, paused or opened a dialog is not to be carried off. */
static bool is_just_watching(const Screen *screen)
{
    const ClientState *client = screen->client;
    return screen->app->depth == 2 && client->role == ROLE_WATCH && !client->place &&
           !client_state_in_replay(client) && client->frame.info.mode != MODE_REVIEW;
}

static void on_joined(void *context, const cJSON *reply)
{
    ((BigScreen *)context)->put_out |=
        !link_reply_ok(reply) && link_reply_code(reply) != ERROR_NOT_FOUND;
}

static void on_rooms(void *context, const cJSON *reply)
{
    Screen *screen = context;
    const char *name = json_text(reply, "featured", NULL);
    if (name && is_just_watching(screen) &&
        strcmp(name, client_state_room_name(screen->client)) != 0) {
        cJSON *request = client_state_join_request(name, ROLE_WATCH);
        cJSON_AddTrueToObject(request, "careful");
        client_state_request(screen->client, request, on_joined, screen);
    }
    screen_wake_in(screen, LOOK_MS);
}

/* A person's game that is under way is never left, so a crowd that watches one asks nothing. */
static void look(Screen *screen)
{
    BigScreen *big = (BigScreen *)screen;
    ClientState *client = screen->client;
    bool midway =
        big->moved && !client_state_game_over(client) && catalog_count_players(client->room) > 0;
    big->moved = false;
    if (midway && !screen->app->friend_name) {
        screen_wake_in(screen, LOOK_MS);
        return;
    }
    cJSON *request = protocol_message("rooms");
    cJSON_AddBoolToObject(request, "shared", !big->put_out);
    if (screen->app->friend_name)
        json_add_text(request, "player", screen->app->friend_name);
    client_state_request(client, request, on_rooms, screen);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    BigScreen *big = (BigScreen *)screen;
    bool is_frame = strcmp(type, "frame") == 0;
    big->put_out |= strcmp(type, "left") == 0;
    big->moved |= is_frame && json_get(event, "tick");
    if (is_frame && json_get(event, "status") && client_state_game_over(screen->client) &&
        uv_is_active((uv_handle_t *)&screen->timer))
        screen_wake_in(screen, LINGER_MS);
}

static void on_revealed(Screen *screen)
{
    screen->app->roams = false;
    screen_close(screen);
}

void big_screen_open(App *app)
{
    static const ScreenType type = {
        .size = sizeof(BigScreen), .event = take_event, .wake = look, .revealed = on_revealed};
    Screen *screen = screen_open(app, &type);
    room_open(app);
    app->roams = true;
    screen_wake_in(screen, app->friend_name ? 0 : LOOK_MS);
    if (app->friend_name)
        app_toast(app, theme_good, "following %s into any public room", app->friend_name);
}
