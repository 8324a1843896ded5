#include "server/hub/restore.h"

#include "proto/validate.h"
#include "server/base/log.h"
#include "server/history/packing.h"
#include "server/hub/bans.h"
#include "server/hub/kicks.h"
#include "server/rooms/play.h"
#include "server/rooms/seating.h"

#include <stdlib.h>

static JournalPerson *add_person(JournalUpdate *update, Part part, const Digest *person,
                                 const char *name)
{
    JournalPerson *one = &update->people[update->people_count++];
    *one = (JournalPerson){.part = part, .person = *person};
    snprintf(one->name, sizeof one->name, "%s", name);
    return one;
}

static void add_member(JournalUpdate *update, const Member *member)
{
    Part part = member == member->room->owner ? PART_OWNER : PART_PLAYER;
    JournalPerson *one = add_person(update, part, &member->person, member->name);
    one->ticket = member->ticket;
    one->seat = member->seat;
    one->bot = member->bot;
    one->view = member->view;
}

static void describe_people(const Room *room, JournalUpdate *update)
{
    const Record *record = &room->record;
    int most = room->players.count + 1 + record->contributor_count + room->exclusion_count;
    update->people = must_alloc(most * sizeof *update->people);
    LIST_FOR_EACH (link, &room->players)
        add_member(update, CONTAINER_OF(link, Member, in_players));
    if (room->owner && room->owner->seat == NO_SEAT)
        add_member(update, room->owner);
    for (int i = 0; i < record->contributor_count; i++) {
        const Contributor *contributor = &record->contributors[i];
        add_person(update, PART_CONTRIBUTOR, &contributor->person, contributor->name)->seat =
            contributor->seat;
    }
    for (int i = 0; i < room->exclusion_count; i++)
        add_person(update, PART_EXCLUDED, &room->exclusions[i].person,
                   room->exclusions[i].origin.text);
}

void restore_describe(const Room *room, JournalUpdate *update)
{
    cJSON *about = cJSON_CreateObject();
    setup_to_json(&room->timeline.setup, about);
    json_add_text(about, "room", room->name);
    json_add_text(about, "control", control_names[room->control]);
    json_add_text(about, "clock", pace_names[room->pace]);
    cJSON_AddBoolToObject(about, "private", room->private);
    cJSON_AddBoolToObject(about, "replay", room->kind == ROOM_REPLAY);
    cJSON_AddBoolToObject(about, "seed_chosen", room->seed_chosen);
    json_add_text(about, "run", room->record.id);
    cJSON_AddBoolToObject(about, "ended_here", room->record.ended_here);
    json_add_text(about, "day", room->record.day);
    json_add_text(about, "challenger", room->record.challenger.text);
    json_print(&update->about, about);
    cJSON_Delete(about);
    describe_people(room, update);
}

typedef struct {
    Room *room;
    int shown_tick;
    bool broken; /* an entry made no sense, so later ones can't */
} Revival;

typedef struct {
    Hub *hub;
    Table revivals; /* by the room's id */
} Restorer;

typedef struct {
    char text[sizeof "-9223372036854775808"];
} IdKey;

static IdKey id_key(int64_t id)
{
    IdKey key;
    snprintf(key.text, sizeof key.text, "%lld", (long long)id);
    return key;
}

static Revival *revival_of(Restorer *restorer, int64_t id)
{
    IdKey key = id_key(id);
    return table_find(&restorer->revivals, key.text);
}

static void read_record(Record *record, const cJSON *about)
{
    snprintf(record->id, sizeof record->id, "%s", json_text(about, "run", ""));
    snprintf(record->day, sizeof record->day, "%s", json_text(about, "day", ""));
    snprintf(record->challenger.text, DIGEST_SIZE, "%s", json_text(about, "challenger", ""));
    record->ended_here = json_true(about, "ended_here");
}

static void on_room(void *context, int64_t id, const cJSON *about)
{
    Restorer *restorer = context;
    RoomPlan plan = {
        .kind = json_true(about, "replay") ? ROOM_REPLAY : ROOM_GAME,
        .name = json_text(about, "room", ""),
        .control = max_int(0, protocol_find_word(control_names, json_text(about, "control", ""))),
        .pace = max_int(0, protocol_find_word(pace_names, json_text(about, "clock", ""))),
        .private = json_true(about, "private"),
    };
    restorer->hub->journal.last_id = id;
    Setup setup;
    Problem problem = {"its name is taken"};
    if (!validate_room_name(plan.name, &problem) || !setup_from_json(&setup, about, &problem) ||
        hub_find_room(restorer->hub, plan.name)) {
        log_line("can't bring back %s: %s", plan.private ? PRIVATE_ROOM : plan.name, problem.text);
        return;
    }
    Room *room = room_new(restorer->hub, &plan, &setup);
    room->frozen = true;
    room->seed_chosen = json_true(about, "seed_chosen");
    room->position.id = id;
    read_record(&room->record, about);
    IdKey key = id_key(id);
    ((Revival *)table_ensure(&restorer->revivals, key.text, sizeof(Revival)))->room = room;
}

static void restore_member(Room *room, const JournalPerson *one)
{
    if (one->seat < NO_SEAT || one->seat >= room_seat_count(room) ||
        table_find(&room->hub->tickets, one->ticket.text))
        return;
    Member *member = member_new(room->hub, &one->person, &one->ticket);
    snprintf(member->name, sizeof member->name, "%s", one->name);
    member->bot = one->bot;
    member->view = one->view;
    seating_restore(member, room, one->seat, one->part == PART_OWNER);
}

static void on_person(void *context, int64_t id, const JournalPerson *one)
{
    Revival *revival = revival_of(context, id);
    if (!revival)
        return;
    if (one->part == PART_CONTRIBUTOR) {
        record_add_presser(&revival->room->record, &one->person, one->name, one->seat);
    } else if (one->part == PART_EXCLUDED) {
        Origin origin;
        snprintf(origin.text, sizeof origin.text, "%s", one->name);
        kicks_exclude(revival->room, &one->person, &origin);
    } else {
        restore_member(revival->room, one);
    }
}

static void on_entry(void *context, int64_t id, const JournalEntry *entry)
{
    Journal *journal = &((Restorer *)context)->hub->journal;
    Revival *revival = revival_of(context, id);
    /* A closed room's entries stay until a sweep, so its id isn't free yet. */
    if (id > journal->last_id)
        journal->last_id = id;
    *(revival ? &journal->live_entries : &journal->dead_entries) += 1;
    if (!revival)
        return;
    Room *room = revival->room;
    room->position.entries++;
    revival->broken |= entry->after_tick < 0 || entry->after_tick > room->timeline.length;
    if (revival->broken)
        return;
    room->position.dropped += room->timeline.length - entry->after_tick;
    timeline_seek(&room->timeline, &room->head, entry->after_tick);
    timeline_truncate(&room->timeline, entry->after_tick);
    revival->broken = !packing_play(&room->timeline, &room->head, entry->inputs, entry->size);
    revival->shown_tick = entry->shown_tick;
    room->marks = entry->marks;
}

static void finish(const Revival *revival)
{
    Room *room = revival->room;
    if (room->members.count == 0) {
        room_free(room);
        return;
    }
    unsigned marks = room->marks;
    play_begin(room, marks, room->players.count > 0);
    room->marks = marks;
    room->ready &= room->timeline.length == 0;
    timeline_seek(&room->timeline, &room->head, revival->shown_tick);
    room->position.length = room->timeline.length;
    if (revival->broken) {
        log_line("%s is back only as far as tick %d", room_name_for_log(room),
                 room->timeline.length);
        record_note_change(room);
        journal_note_setup(room);
    }
}

static void restore_rooms(Hub *hub, Database *database)
{
    static const JournalReader reader = {on_room, on_person, on_entry};
    Restorer restorer = {.hub = hub};
    journal_rows_read(database, &reader, &restorer);
    journal_open(hub);
    LIST_FOR_EACH (link, &hub->rooms)
        finish(revival_of(&restorer, CONTAINER_OF(link, Room, in_hub)->position.id));
    table_clear(&restorer.revivals);
    if (hub->rooms.count)
        log_line("brought back %d room%s, frozen", hub->rooms.count,
                 hub->rooms.count > 1 ? "s" : "");
}

void restore_hub(void *hub, Database *database)
{
    results_load_names(hub, database);
    bans_load(hub, database);
    daily_load(hub, database);
    restore_rooms(hub, database);
}
