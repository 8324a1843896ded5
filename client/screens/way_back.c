#include "client/screens/way_back.h"

#include "client/link/room_request.h"
#include "client/screens/outage.h"
#include "client/screens/screens.h"

#include <string.h>

void way_back_forget(App *app)
{
    cJSON_Delete(app->way_back);
    app->way_back = NULL;
}

bool way_back_is_open(const Screen *screen)
{
    return screen->app->way_back && !outage_is_on(screen->client);
}

bool way_back_leads_to_cup(const Screen *screen)
{
    return way_back_is_open(screen) && screen->app->left_cup;
}

/* If the room won't have us, the next press leaves as usual. */
void way_back_take(Screen *screen)
{
    screen_await(screen, cJSON_Duplicate(screen->app->way_back, true), screen_redraw);
    way_back_forget(screen->app);
}

void way_back_forget_if_there(Screen *screen)
{
    if (json_equal(json_get(screen->app->way_back, "room_id"),
                   json_get(screen->client->room, "room_id")))
        way_back_forget(screen->app);
}

void way_back_answer_recall(Screen *screen, const char *room_id)
{
    if (!way_back_is_open(screen) || screen->waiting ||
        strcmp(room_id, json_text(screen->app->way_back, "room_id", "")) != 0)
        return;
    screen_uncover(screen);
    way_back_take(screen);
}

void room_visit(Screen *from, cJSON *request)
{
    const ClientState *client = from->client;
    way_back_forget(from->app);
    from->app->left_cup = client_state_cup(client);
    from->app->way_back = room_request_return(client->room, client_state_wanted_role(client));
    room_enter(from, request);
}
