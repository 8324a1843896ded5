#include "client/screens/big_screen.h"

#include "client/link/room_request.h"
#include "client/screens/room.h"
#include "client/screens/screens.h"
#include "client/screens/theme.h"
#include "client/screens/way_back.h"

#include <string.h>

enum { LOOK_MS = 2000 };

static BigScreen *big_of(const Screen *screen)
{
    return &((RoomScreen *)screen)->big;
}

/* One key must not cost a host their room, or anyone the way into a private one. */
bool big_screen_is_watching(const Screen *screen)
{
    const ClientState *client = screen->client;
    bool is_tied = client->may & RIGHT_MODERATE || json_true(client->room, "private");
    return client_state_wanted_role(client) == ROLE_WATCH && !client_state_in_replay(client) &&
           (!is_tied || big_of(screen)->roams || client_state_cup(client));
}

bool big_screen_is_directed(const Screen *screen)
{
    const BigScreen *big = big_of(screen);
    return big_screen_is_watching(screen) && !screen->client->looking && !big->stays &&
           (big->roams || client_state_cup(screen->client));
}

/* Someone who has joined in, paused or opened a dialog is not to be carried off. */
static bool may_move(const Screen *screen)
{
    const ClientState *client = screen->client;
    return big_of(screen)->roams && screen_on_top(screen) &&
           (!client->room ||
            (big_screen_is_directed(screen) && client->frame.info.mode != MODE_REVIEW));
}

static cJSON *watch_request(const Screen *screen, const char *room)
{
    cJSON *request = room_request_join(room, ROLE_WATCH);
    json_add_text(request, "view", view_names[screen->client->show.view]);
    return request;
}

static void on_joined(void *context, const cJSON *reply)
{
    BigScreen *big = big_of(context);
    big->is_moving = false;
    big->stays = false;
    big->put_out |= !link_reply_ok(reply) && link_reply_code(reply) != ERROR_NOT_FOUND;
    big->moved_at = link_reply_ok(reply) ? 0 : big->moved_at;
    screen_redraw(context);
}

static void go_to(Screen *screen, const char *room)
{
    big_of(screen)->is_moving =
        room && may_move(screen) && strcmp(room, client_state_room_name(screen->client)) != 0;
    if (!big_of(screen)->is_moving)
        return;
    cJSON *request = watch_request(screen, room);
    cJSON_AddTrueToObject(request, "careful");
    client_state_request(screen->client, request, on_joined, screen);
}

static void on_rooms(void *context, const cJSON *reply)
{
    go_to(context, json_text(reply, "featured", NULL));
}

static void ask_where(Screen *screen)
{
    cJSON *request = protocol_message("rooms");
    cJSON_AddBoolToObject(request, "shared", screen->client->room && !big_of(screen)->put_out);
    if (screen->app->friend_name)
        json_add_text(request, "player", screen->app->friend_name);
    big_of(screen)->is_moving = true;
    client_state_request(screen->client, request, on_rooms, screen);
}

/* The director tells everyone in a room where to go, so a crowd asks nothing. */
static void move_on(Screen *screen)
{
    BigScreen *big = big_of(screen);
    const ClientState *client = screen->client;
    const char *featured = json_text(client->show.director, "featured", NULL);
    big->put_out &= !featured || strcmp(featured, client_state_room_name(client)) != 0;
    bool must_ask = !client->room || big->put_out || screen->app->friend_name;
    uint64_t now = uv_now(screen->timer.loop);
    if (!must_ask && (!featured || strcmp(featured, client_state_room_name(client)) == 0))
        return;
    if (!uv_is_active((uv_handle_t *)&screen->timer))
        screen_wake_in(screen, LOOK_MS);
    if (big->is_moving || now - big->moved_at < LOOK_MS)
        return;
    big->moved_at = now;
    if (must_ask)
        ask_where(screen);
    else
        go_to(screen, featured);
}

void big_screen_follow(Screen *screen, bool has_room_for_wall)
{
    ClientState *client = screen->client;
    bool has_show =
        big_screen_is_watching(screen) && (big_of(screen)->roams || client_state_cup(client));
    client_state_need_view(client, !has_show           ? VIEW_SCREEN
                                   : has_room_for_wall ? VIEW_WALL
                                                       : VIEW_SHOW);
    if (may_move(screen))
        move_on(screen);
}

static void stay_at(Screen *screen, const char *room)
{
    big_of(screen)->stays = true;
    screen->app->toast[0] = '\0';
    way_back_forget(screen->app);
    screen_await(screen, watch_request(screen, room), screen_redraw);
}

static void on_stepped(void *context, const cJSON *reply)
{
    Screen *screen = context;
    const char *room = json_text(reply, "room", NULL);
    app_toast_refusal(screen->app, reply);
    if (room && screen_on_top(screen) && !screen->waiting && big_screen_is_watching(screen))
        stay_at(screen, room);
}

static void step(Screen *screen, int way)
{
    cJSON *request = protocol_message("look");
    json_add_int(request, "step", way);
    client_state_request(screen->client, request, on_stepped, screen);
}

void big_screen_step_back(Screen *screen)
{
    step(screen, -1);
}

void big_screen_step_on(Screen *screen)
{
    step(screen, 1);
}

void big_screen_toggle_director(Screen *screen)
{
    ClientState *client = screen->client;
    BigScreen *big = big_of(screen);
    bool stays = big_screen_is_directed(screen);
    bool has_player = client_state_cup(client) && client->frame.info.showing[0];
    if (client_state_cup(client))
        client_state_look(client, stays && has_player ? client->frame.info.showing : NULL);
    big->stays = stays && !has_player;
    big->roams |= !client_state_cup(client);
    app_toast(screen->app, theme_good, "%s", stays ? "staying here" : "the director chooses");
}

void big_screen_pick(Screen *screen, int slot)
{
    const cJSON *about = screen->client->show.tiles[slot].state;
    if (json_text(about, "person", NULL))
        client_state_look(screen->client, json_text(about, "person", NULL));
    else if (json_text(about, "room", NULL))
        stay_at(screen, json_text(about, "room", NULL));
}

void big_screen_open(App *app)
{
    room_open(app);
    big_of(screen_top(app))->roams = true;
    if (app->friend_name)
        app_toast(app, theme_good, "following %s into any public room", app->friend_name);
}
