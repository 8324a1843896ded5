#include "server/admin/status.h"

#include "server/hub/bans.h"
#include "server/session/entrance.h"

#include <unistd.h>

enum { MOST_LISTED = 100 };

static void list_people(const Hub *hub, Buffer *text)
{
    int listed = 0;
    LIST_FOR_EACH (link, &hub->sessions) {
        const Session *session = CONTAINER_OF(link, Session, in_hub);
        const Member *member = session->member;
        if (!member || listed++ >= MOST_LISTED)
            continue;
        buffer_printf(text, "  %s, from %s", member->person->name, session_place(session));
        if (member->room)
            buffer_printf(text, ", %s in %s", member_plays(member) ? "playing" : "watching",
                          room_name_for_log(member->room));
        buffer_add_char(text, '\n');
    }
    if (listed > MOST_LISTED)
        buffer_printf(text, "  and %d more\n", listed - MOST_LISTED);
}

static void add_budget(Buffer *text, int64_t used, int64_t budget)
{
    char sizes[2][SIZE_TEXT_SIZE];
    buffer_printf(text, "%s of %s\n", format_size(used, sizes[0]), format_size(budget, sizes[1]));
}

void status_add_text(Hub *hub, const char *fingerprint, Buffer *text)
{
    const RoomContext *context = &hub->context;
    buffer_printf(text, "arcade-server " ARCADE_VERSION ", process %ld\nTLS fingerprint: %s\n",
                  (long)getpid(), fingerprint);
    buffer_printf(text, "reach: %s\n", reach_names[hub->entrance->reach]);
    buffer_printf(text, "rooms: %d of %d, and %d demos\n", hub->users_rooms,
                  hub->settings.max_rooms, hub->rooms.count - hub->users_rooms);
    buffer_printf(text, "frames: %lld sent, %lld skipped\nlate ticks: %lld\n",
                  (long long)context->tables.feeds.frames,
                  (long long)context->tables.feeds.skipped_frames,
                  (long long)context->tables.late_ticks);
    buffer_printf(text, "load: %d%% of the limit; %lld runs slowed\n", load_percent(hub_load(hub)),
                  (long long)context->tables.slowed_runs);
    buffer_printf(text, "disk: %s, ", journal_trouble(hub) ? journal_trouble(hub) : "ok");
    add_budget(text, hub->journal.disk_bytes, hub->settings.max_disk);
    buffer_add_text(text, "history in memory: ");
    add_budget(text, accounts_total(hub), hub->settings.max_history);
    buffer_printf(text, "clients: %d of %d, and %d waited for\n", hub->sessions.count,
                  hub->settings.max_clients, hub->waiting.count);
    list_people(hub, text);
    if (hub->relays > 0)
        buffer_printf(text, "relays: %d, with %d of the clients\n", hub->relays, hub->relayed);
    buffer_printf(text, "bans: %d\n", hub->bans.count);
    LIST_FOR_EACH (link, &hub->bans) {
        const Ban *ban = CONTAINER_OF(link, Ban, link);
        buffer_printf(text, "  %s", ban->row.name);
        if (ban_covers_address(hub, ban))
            buffer_printf(text, ", and %s from %s",
                          ban->row.until ? "for a day newcomers" : "everyone",
                          ban->row.who.origin.text);
        buffer_add_char(text, '\n');
    }
}

void status_add_json(Hub *hub, const char *fingerprint, Buffer *text)
{
    cJSON *fields = cJSON_CreateObject();
    json_add_text(fields, "server", ARCADE_VERSION);
    json_add_int(fields, "process", getpid());
    json_add_text(fields, "fingerprint", fingerprint);
    json_add_text(fields, "reach", reach_names[hub->entrance->reach]);
    hub_describe_load(hub, fields);
    json_add_int(fields, "waiting", hub->waiting.count);
    json_add_int(fields, "relays", hub->relays);
    json_add_int(fields, "relayed_clients", hub->relayed);
    json_add_int(fields, "max_clients", hub->settings.max_clients);
    json_add_int(fields, "max_rooms", hub->settings.max_rooms);
    json_add_int(fields, "disk_bytes", hub->journal.disk_bytes);
    json_add_int(fields, "max_disk_bytes", hub->settings.max_disk);
    json_add_text(fields, "disk_trouble", journal_trouble(hub));
    json_add_int(fields, "history_bytes", accounts_total(hub));
    json_add_int(fields, "max_history_bytes", hub->settings.max_history);
    cJSON *bans = cJSON_AddArrayToObject(fields, "bans");
    LIST_FOR_EACH (link, &hub->bans) {
        const Ban *ban = CONTAINER_OF(link, Ban, link);
        const char *origin = ban->row.who.origin.text;
        cJSON *row = json_append_object(bans);
        json_add_text(row, "name", ban->row.name);
        json_add_text(row, "address", origin[0] ? origin : NULL);
        cJSON_AddBoolToObject(row, "whole_address", origin[0] && !ban->row.until);
    }
    json_finish_line(text, fields);
}
