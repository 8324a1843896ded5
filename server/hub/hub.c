#include "server/hub/hub.h"

#include "server/rooms/lifecycle.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PRIVATE_NAME_CHARACTERS = 20 };

typedef struct {
    char text[ROOM_NAME_SIZE];
} RoomKey;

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
    Room **room = strlen(name) < ROOM_NAME_SIZE ? map_find(&hub->rooms_by_name, key.text) : NULL;
    return room ? *room : NULL;
}

static void choose_name(Hub *hub, bool private, const char *subject, char name[ROOM_NAME_SIZE])
{
    if (private) {
        secret_text(&hub->secrets, name, PRIVATE_NAME_CHARACTERS + 1);
        return;
    }
    /* A number isn't given twice, so that an old link doesn't lead to a stranger. */
    do
        snprintf(name, ROOM_NAME_SIZE, "%.20s-%u", subject, ++hub->rooms_named);
    while (hub_find_room(hub, name));
}

Room *hub_open_room(Hub *hub, const char *name, const Settings *settings, const Run *run,
                    const Payer *payer)
{
    char chosen[ROOM_NAME_SIZE];
    if (!name)
        choose_name(hub, settings->private,
                    settings->kind == ROOM_CUP ? "cup" : run->timeline.setup.game->id, chosen);
    HubRoom *made = must_alloc(sizeof *made);
    room_init(&made->room, &hub->context, name ? name : chosen, settings, run);
    made->account = accounts_open(hub, payer, &made->room.table.run.timeline);
    hub_charge_room(&made->room, payer);
    made->room.mover = *payer;
    RoomKey key = room_key(made->room.name);
    Room **slot = map_ensure(&hub->rooms_by_name, key.text, sizeof(Room *));
    assert(!*slot);
    *slot = &made->room;
    list_append(&hub->rooms, &made->in_hub);
    hub->users_rooms += settings->kind != ROOM_DEMO;
    return &made->room;
}

void hub_charge_room(Room *room, const Payer *payer)
{
    hub_room_of(room)->account->payer = *payer;
    ticker_charge_to(&room->table, payer);
}

void hub_remove_room(Room *room)
{
    Hub *hub = hub_of(room->context);
    RoomKey key = room_key(room->name);
    map_remove(&hub->rooms_by_name, key.text);
    list_remove(&hub->rooms, &hub_room_of(room)->in_hub);
    hub->users_rooms -= room->settings.kind != ROOM_DEMO;
    director_forget(&hub->director, &room->table);
    accounts_close(hub, hub_room_of(room)->account);
    free(hub_room_of(room));
}

OriginUse hub_count_origin(Hub *hub, const Origin *origin, int connections, int tickets)
{
    if (origin_is_loopback(origin))
        return (OriginUse){0};
    OriginUse *use = map_ensure(&hub->origins, origin->text, sizeof *use);
    OriginUse total = *use = (OriginUse){use->connections + connections, use->tickets + tickets};
    if (total.connections == 0 && total.tickets == 0)
        map_remove(&hub->origins, origin->text);
    return total;
}

Load *hub_load(Hub *hub)
{
    Load *load = &hub->context.tables.feeds.load;
    load_update(load, hub->agenda.now);
    return load;
}

void hub_describe_load(Hub *hub, cJSON *fields)
{
    json_add_int(fields, "clients", hub->sessions.count);
    json_add_int(fields, "rooms", hub->rooms.count);
    json_add_int(fields, "frames", hub->context.tables.feeds.frames);
    json_add_int(fields, "bytes", hub->bytes_sent);
    json_add_int(fields, "skipped_frames", hub->context.tables.feeds.skipped_frames);
    json_add_int(fields, "late_ticks", hub->context.tables.late_ticks);
    json_add_int(fields, "slowed_runs", hub->context.tables.slowed_runs);
    json_add_int(fields, "load_percent", load_percent(hub_load(hub)));
}
