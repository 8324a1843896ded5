#include "client/link/party.h"

#include "client/link/catalog.h"

#include <string.h>

enum { FIRST_TO = 3, COUNTDOWN = 3 };

void party_add_defaults(cJSON *request)
{
    if (!json_get(request, "control"))
        json_add_text(request, "control", control_names[CONTROL_SEATS]);
    if (!json_get(request, "first_to"))
        json_add_int(request, "first_to", FIRST_TO);
    if (!json_get(request, "rotate"))
        json_add_text(request, "rotate", rotation_names[ROTATE_LOSERS]);
    json_add_int(request, "countdown", COUNTDOWN);
}

void party_guard_from_strangers(const ClientState *client, cJSON *create)
{
    if (!client->reconnect.target.local && !json_get(create, "control"))
        json_add_text(create, "control", control_names[CONTROL_SEATS]);
}

const cJSON *party_match(const ClientState *client)
{
    const cJSON *match = json_get(client->room, "match");
    return cJSON_IsObject(match) ? match : NULL;
}

void party_add_tally(Buffer *out, const ClientState *client)
{
    const cJSON *match = party_match(client);
    const cJSON *wins = json_get(match, "wins");
    const char *separator = "";
    for (const cJSON *one = wins && cJSON_IsObject(wins) ? wins->child : NULL; one;
         one = one->next) {
        buffer_printf(out, "%s%s ", separator, one->string);
        catalog_add_value(out, one);
        separator = " · ";
    }
    bool is_contest =
        client->frame.info.seats > 1 && !json_true(client_state_game(client), "cooperative");
    if (json_int(match, "first_to", 0) && (is_contest || separator[0]))
        buffer_printf(out, "%sfirst to %d", separator, json_int(match, "first_to", 0));
}

const char *party_next_up(const ClientState *client)
{
    return cJSON_GetStringValue(cJSON_GetArrayItem(catalog_list(client->room, "queue"), 0));
}

int party_queue_place(const ClientState *client)
{
    const cJSON *queue = catalog_list(client->room, "queue");
    const cJSON *name;
    int place = 0;
    cJSON_ArrayForEach (name, queue) {
        place++;
        if (cJSON_IsString(name) && strcmp(name->valuestring, client->name) == 0)
            return place;
    }
    return 0;
}

const char *party_asker(const ClientState *client)
{
    bool alone = client->owner && client->role == ROLE_PLAY && client->frame.info.seats == 1;
    return alone && !party_match(client) ? party_next_up(client) : NULL;
}

cJSON *party_next_game_request(const ClientState *client, const cJSON *game)
{
    cJSON *request = protocol_message("configure");
    catalog_name_game(request, game);
    bool has_company = catalog_count_players(client->room) > 1 || party_next_up(client);
    if (has_company && !party_match(client) && json_int(game, "seats", 1) > 1)
        party_add_defaults(request);
    return request;
}
