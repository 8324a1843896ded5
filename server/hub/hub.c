#include "server/hub/hub.h"

#include "server/hub/bans.h"
#include "server/rooms/member.h"
#include "server/rooms/room.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

typedef struct {
    char text[ROOM_NAME_SIZE];
} RoomKey;

void hub_init(Hub *hub, const HubSettings *settings, const Secrets *secrets,
              int64_t (*calendar)(void))
{
    *hub = (Hub){.settings = *settings,
                 .calendar = calendar,
                 .secrets = *secrets,
                 .feeds = {.agenda = &hub->agenda}};
    Table empty = {.salt = secret_number(&hub->secrets)};
    hub->rooms_by_name = hub->tickets = hub->names = hub->origins = hub->daily.attempts = empty;
}

void hub_free(Hub *hub)
{
    assert(hub->sessions.count == 0);
    LIST_FOR_EACH (link, &hub->waiting)
        member_free(CONTAINER_OF(link, Member, waiting));
    LIST_FOR_EACH (link, &hub->rooms)
        room_free(CONTAINER_OF(link, Room, in_hub));
    table_clear(&hub->rooms_by_name);
    table_clear(&hub->tickets);
    table_clear(&hub->names);
    table_clear(&hub->origins);
    table_clear(&hub->daily.attempts);
    bans_free(hub);
    frame_free(&hub->feeds.spare);
    agenda_free(&hub->agenda);
}

static RoomKey room_key(const char *name)
{
    RoomKey key = {0};
    for (size_t i = 0; name[i] && i < sizeof key.text - 1; i++)
        key.text[i] = (char)tolower((uint8_t)name[i]);
    return key;
}

Room *hub_find_room(const Hub *hub, const char *name)
{
    RoomKey key = room_key(name);
    Room **room = strlen(name) < ROOM_NAME_SIZE ? table_find(&hub->rooms_by_name, key.text) : NULL;
    return room ? *room : NULL;
}

void hub_add_room(Hub *hub, Room *room)
{
    RoomKey key = room_key(room->name);
    Room **slot = table_ensure(&hub->rooms_by_name, key.text, sizeof(Room *));
    assert(!*slot);
    *slot = room;
    list_append(&hub->rooms, &room->in_hub);
}

void hub_remove_room(Hub *hub, Room *room)
{
    RoomKey key = room_key(room->name);
    table_remove(&hub->rooms_by_name, key.text);
    list_remove(&hub->rooms, &room->in_hub);
}

bool exclusion_applies(const Exclusion *exclusion, const Digest *person, const Origin *origin)
{
    return digest_equal(&exclusion->person, person) ||
           (origin->text[0] && strcmp(exclusion->origin.text, origin->text) == 0);
}

OriginUse hub_count_origin(Hub *hub, const Origin *origin, int connections, int tickets)
{
    if (!origin->text[0])
        return (OriginUse){0};
    OriginUse *use = table_ensure(&hub->origins, origin->text, sizeof *use);
    OriginUse total = *use = (OriginUse){use->connections + connections, use->tickets + tickets};
    if (total.connections == 0 && total.tickets == 0)
        table_remove(&hub->origins, origin->text);
    return total;
}
