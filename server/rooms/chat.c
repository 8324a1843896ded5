#include "server/rooms/chat.h"

#include "server/rooms/events.h"

enum { KEPT_LINES = 30 };

static void add_fields(cJSON *line, const Member *from, const char *text)
{
    json_add_text(line, "name", from->person->name);
    json_add_text(line, "text", text);
}

void chat_say(Member *from, const char *text)
{
    Room *room = from->room;
    if (!room->recent_chat)
        room->recent_chat = cJSON_CreateArray();
    if (cJSON_GetArraySize(room->recent_chat) == KEPT_LINES)
        cJSON_DeleteItemFromArray(room->recent_chat, 0);
    add_fields(json_append_object(room->recent_chat), from, text);
    cJSON *event = protocol_message("chat");
    add_fields(event, from, text);
    events_broadcast(room, event);
}

cJSON *chat_recent(const Room *room)
{
    return room->recent_chat ? cJSON_Duplicate(room->recent_chat, true) : cJSON_CreateArray();
}
