#include "server/hub/restore.h"

#include "proto/validate.h"
#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/hub/kicks.h"
#include "server/hub/results.h"
#include "server/hub/tickets.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/play.h"
#include "server/rooms/seating.h"

#include <stdlib.h>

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

static void on_room(void *context, int64_t id, const cJSON *about)
{
    Restorer *restorer = context;
    RoomPlan plan = {
        .kind = json_true(about, "replay") ? ROOM_REPLAY : ROOM_GAME,
        .name = json_text(about, "room", ""),
        .control = max_int(0, protocol_find_word(control_names, json_text(about, "control", ""))),
        .pace = max_int(0, protocol_find_word(pace_names, json_text(about, "clock", ""))),
        .private = json_true(about, "private"),
        .frozen = true,
    };
    restorer->hub->journal.last_id = id;
    Run run;
    Problem problem = {"its name is taken"};
    if (!validate_room_name(plan.name, &problem) || hub_find_room(restorer->hub, plan.name) ||
        !run_from_json(&run, about, &problem)) {
        log_line("can't bring back %s: %s", plan.private ? PRIVATE_ROOM : plan.name, problem.text);
        return;
    }
    Room *room = hub_open_room(restorer->hub, &plan, &run);
    hub_room_of(room)->position.id = id;
    IdKey key = id_key(id);
    ((Revival *)table_ensure(&restorer->revivals, key.text, sizeof(Revival)))->room = room;
}

static void restore_member(Room *room, const JournalPerson *one)
{
    if (one->seat < NO_SEAT || one->seat >= room_seat_count(room) ||
        table_find(&hub_of(room->context)->tickets, one->ticket.text))
        return;
    Member *member = tickets_issue(hub_of(room->context), &one->person, &one->ticket);
    snprintf(member->name, sizeof member->name, "%s", one->name);
    member->bot = one->bot;
    member->view = one->view;
    seating_restore(member, room, one->seat, one->part == PART_OWNER);
    tickets_await(member);
}

static void on_person(void *context, int64_t id, const JournalPerson *one)
{
    Revival *revival = revival_of(context, id);
    if (!revival)
        return;
    if (one->part == PART_CONTRIBUTOR) {
        run_add_contributor(&revival->room->run, &one->person, one->name, one->seat);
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
    hub_room_of(room)->position.entries++;
    if (revival->broken)
        return;
    hub_room_of(room)->position.dropped +=
        max_int(0, room->run.timeline.length - entry->after_tick);
    RunDelta delta = {entry->after_tick, entry->inputs, entry->size, entry->marks};
    revival->broken = !run_apply(&room->run, &delta);
    revival->shown_tick = entry->shown_tick;
}

static void finish(const Revival *revival)
{
    Room *room = revival->room;
    if (room->members.count == 0) {
        lifecycle_close(room);
        return;
    }
    play_await_start(room, room->players.count > 0);
    run_seek(&room->run, revival->shown_tick);
    hub_room_of(room)->position.length = room->run.timeline.length;
    if (revival->broken) {
        log_line("%s is back only as far as tick %d", room_name_for_log(room),
                 room->run.timeline.length);
        run_forget_id(&room->run);
        journal_note_change(room, CHANGED_RUN);
    }
}

static void restore_rooms(Hub *hub, Database *database)
{
    static const JournalReader reader = {on_room, on_person, on_entry};
    Restorer restorer = {.hub = hub};
    journal_rows_read(database, &reader, &restorer);
    journal_open(hub);
    LIST_FOR_EACH (link, &hub->rooms)
        finish(revival_of(&restorer, hub_room_of(hub_room_at(link))->position.id));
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
