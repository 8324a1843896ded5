/* `arcade watch` without a room. It lies unseen beneath the room's screen, and keeps going to
 * wherever there is most to see, or to wherever a friend plays. */
#include "client/link/catalog.h"
#include "client/link/listings.h"
#include "client/screens/screens.h"
#include "client/screens/theme.h"

#include <string.h>

enum { LOOK_MS = 2000, LINGER_MS = 2500 };

typedef struct {
    Screen screen;
    bool finished; /* a demo's run has ended, even if its next has begun */
    bool moved;    /* a frame has come since the last look */
} BigScreen;

/* Someone who has joined in, paused or opened a dialog is not to be carried off. */
static bool is_just_watching(const Screen *screen)
{
    const ClientState *client = screen->client;
    return screen->app->depth == 2 && client->role == ROLE_WATCH && !client->queued &&
           !client_state_in_replay(client) && client->frame.info.mode != MODE_REVIEW;
}

static void go_to(BigScreen *big, const cJSON *room)
{
    Screen *screen = &big->screen;
    const char *name = json_text(room, "room", NULL);
    if (name && is_just_watching(screen) &&
        strcmp(name, client_state_room_name(screen->client)) != 0)
        client_state_request(screen->client, client_state_join_request(name, ROLE_WATCH), NULL,
                             NULL);
    big->finished = false;
    screen_wake_in(screen, LOOK_MS);
}

static void on_rooms(void *context, const cJSON *reply)
{
    BigScreen *big = context;
    const char *here = client_state_room_name(big->screen.client);
    go_to(big, listings_choose(catalog_list(reply, "rooms"), here, big->finished));
}

/* A relay can give its whole audience the same answer. */
static cJSON *rooms_request(void)
{
    cJSON *request = protocol_message("rooms");
    cJSON_AddTrueToObject(request, "shared");
    return request;
}

/* A person's game that is under way is never left, so a crowd that watches one asks nothing. */
static void look_at_everyone(BigScreen *big)
{
    ClientState *client = big->screen.client;
    bool midway = big->moved && !catalog_is_demo(client->room) && !client_state_game_over(client) &&
                  catalog_count_players(client->room) > 0;
    big->moved = false;
    if (midway)
        go_to(big, NULL);
    else
        client_state_request(client, rooms_request(), on_rooms, big);
}

static void on_friends_rooms(void *context, const cJSON *reply)
{
    BigScreen *big = context;
    const cJSON *rooms = catalog_list(reply, "rooms");
    const cJSON *here = catalog_find(rooms, "room", client_state_room_name(big->screen.client));
    if (cJSON_GetArraySize(rooms) > 0)
        go_to(big, here ? here : rooms->child);
    else
        look_at_everyone(big);
}

static void look(Screen *screen)
{
    if (!screen->app->friend_name) {
        look_at_everyone((BigScreen *)screen);
        return;
    }
    cJSON *request = rooms_request();
    json_add_text(request, "player", screen->app->friend_name);
    client_state_request(screen->client, request, on_friends_rooms, screen);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    BigScreen *big = (BigScreen *)screen;
    if (strcmp(type, "frame") != 0)
        return;
    big->moved |= json_get(event, "tick") != NULL;
    if (!json_get(event, "status") || !client_state_game_over(screen->client))
        return;
    big->finished = true;
    if (uv_is_active((uv_handle_t *)&screen->timer))
        screen_wake_in(screen, LINGER_MS);
}

void big_screen_open(App *app)
{
    static const ScreenType type = {
        .size = sizeof(BigScreen), .event = take_event, .wake = look, .revealed = screen_close};
    Screen *screen = screen_open(app, &type);
    room_open(app);
    screen_wake_in(screen, app->friend_name ? 0 : LOOK_MS);
    if (app->friend_name)
        app_toast(app, theme_good, "following %s into any public room", app->friend_name);
}
