/* `arcade watch` without a room. It lies unseen beneath the room's screen, and moves on to another
 * room once the run there has ended. */
#include "client/link/catalog.h"
#include "client/screens/screens.h"

enum { LINGER_MS = 2500, MAX_SEEN = 2 * PAGE_ROWS };

typedef struct {
    Screen screen;
    /* The rooms of this round. Their order in the list is no guide: our own watching changes it. */
    cJSON *seen;
    bool moving;
} Tour;

static bool is_seen(const Tour *tour, const cJSON *room)
{
    return json_get(tour->seen, json_text(room, "room", ""));
}

static const cJSON *first_unseen(Tour *tour, const cJSON *rooms)
{
    cJSON_AddTrueToObject(tour->seen, client_state_room_name(tour->screen.client));
    const cJSON *room;
    cJSON_ArrayForEach (room, rooms)
        if (!is_seen(tour, room))
            return room;
    return NULL;
}

static bool is_finished(const ClientState *client)
{
    bool deserted =
        client->frame.info.mode == MODE_FROZEN && catalog_count_players(client->room) == 0;
    return client_state_game_over(client) || deserted;
}

/* Someone who has joined in, paused or opened a dialog is not to be carried off. */
static bool is_just_watching(const Screen *screen)
{
    const ClientState *client = screen->client;
    return screen->app->depth == 2 && client->role == ROLE_WATCH &&
           !client_state_in_replay(client) && client->frame.info.mode != MODE_REVIEW;
}

static void look_again(Tour *tour)
{
    if (tour->moving || !is_finished(tour->screen.client))
        return;
    tour->moving = true;
    screen_wake_in(&tour->screen, LINGER_MS);
}

static void stop_moving(void *context, const cJSON *reply)
{
    Tour *tour = context;
    (void)reply;
    tour->moving = false;
    look_again(tour);
}

static void on_rooms(void *context, const cJSON *reply)
{
    Tour *tour = context;
    const cJSON *rooms = catalog_list(reply, "rooms");
    const cJSON *next = first_unseen(tour, rooms);
    if (!next || cJSON_GetArraySize(tour->seen) > MAX_SEEN) {
        cJSON_Delete(tour->seen);
        tour->seen = cJSON_CreateObject();
        next = first_unseen(tour, rooms);
    }
    if (!next || !is_just_watching(&tour->screen)) {
        stop_moving(tour, NULL);
        return;
    }
    const char *name = json_text(next, "room", "");
    cJSON_AddTrueToObject(tour->seen, name);
    client_state_request(tour->screen.client, client_state_join_request(name, ROLE_WATCH),
                         stop_moving, tour);
}

static void move_on(Screen *screen)
{
    client_state_request(screen->client, protocol_message("rooms"), on_rooms, screen);
}

static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)type;
    (void)event;
    look_again((Tour *)screen);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Tour *)screen)->seen);
}

void tour_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Tour),
                                    .event = take_event,
                                    .wake = move_on,
                                    .revealed = screen_close,
                                    .release = release};
    Tour *tour = screen_open(app, &type);
    tour->seen = cJSON_CreateObject();
    room_open(app);
    look_again(tour);
}
