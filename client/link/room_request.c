#include "client/link/room_request.h"

#include "client/link/catalog.h"

cJSON *room_request_game(const char *type, const cJSON *game)
{
    cJSON *request = protocol_message(type);
    catalog_name_game(request, game);
    cJSON_AddTrueToObject(request, "auto_party");
    return request;
}

cJSON *room_request_cup(const char *type)
{
    cJSON *request = protocol_message(type);
    cJSON_AddObjectToObject(request, "cup");
    return request;
}

cJSON *room_request_standings(const char *room, int offset)
{
    cJSON *request = protocol_message("standings");
    if (room)
        json_add_text(request, "room", room);
    json_add_int(request, "offset", offset);
    return request;
}

cJSON *room_request_join(const char *room, Role role)
{
    cJSON *request = protocol_message("join");
    json_add_text(request, "room", room);
    json_add_text(request, "role", role_names[role]);
    if (role == ROLE_PLAY)
        cJSON_AddTrueToObject(request, "queue_if_full");
    return request;
}

cJSON *room_request_return(const cJSON *room, Role role)
{
    cJSON *request = room_request_join(json_text(room, "room", ""), role);
    json_add_text(request, "room_id", json_text(room, "room_id", NULL));
    return request;
}

cJSON *room_request_run(const char *type, const char *run)
{
    cJSON *request = protocol_message(type);
    json_add_text(request, "run", run);
    return request;
}

cJSON *room_request_race(const char *run)
{
    cJSON *request = protocol_message("create");
    json_add_text(request, "ghost", run);
    json_add_text(request, "autopilot", skill_names[SKILL_NORMAL]);
    return request;
}

cJSON *room_request_continue(const cJSON *unfinished)
{
    const char *run = json_text(unfinished, "run", NULL);
    return run ? room_request_run("continue", run) : room_request_return(unfinished, ROLE_PLAY);
}
