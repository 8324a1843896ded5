#include "server/hub/restore.h"

#include "proto/validate.h"
#include "server/base/log.h"
#include "server/hub/bans.h"
#include "server/hub/kicks.h"
#include "server/hub/naming.h"
#include "server/hub/results.h"
#include "server/hub/sleep.h"
#include "server/hub/stakes.h"
#include "server/hub/tickets.h"
#include "server/rooms/excursions.h"
#include "server/rooms/hosting.h"
#include "server/rooms/lifecycle.h"
#include "server/rooms/seating.h"
#include "server/store/journal_rows.h"
#include "server/store/usage.h"

#include <string.h>

typedef struct {
    Hub *hub;
    Map rooms; /* Room *, by id */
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

static void on_room(void *context, int64_t id, const cJSON *about, const FrameInfo *shown)
{
    Restorer *restorer = context;
    Settings settings = settings_from_json(about);
    const char *name = json_text(about, "room", "");
    restorer->hub->journal.last_id = id;
    const cJSON *cup = json_get(about, "cup");
    CupPlan plan;
    Run run;
    Problem problem = {"its name is taken"};
    if (!validate_room_name(name, &problem) || hub_find_room(restorer->hub, name) ||
        (cup && !plan_from_json(&plan, cup, &(ErrorCode){0}, &problem)) ||
        !run_from_json(&run, about, &problem)) {
        log_line("can't bring back %s: %s", settings.private ? PRIVATE_ROOM : name, problem.text);
        return;
    }
    run_mark(&run, shown->marks);
    Payer payer = {0};
    snprintf(payer.user.text, sizeof payer.user.text, "%s", json_text(about, "payer", name));
    snprintf(payer.origin.text, sizeof payer.origin.text, "%s", json_text(about, "origin", ""));
    Room *room = hub_open_room(restorer->hub, name, &settings, &run, &payer);
    match_from_json(&room->match, &restorer->hub->people, json_get(about, "match"));
    room_restore(room, about);
    if (cup)
        hosting_restore(room, &plan, &restorer->hub->people, cup);
    hub_room_of(room)->position.id = id;
    IdKey key = id_key(id);
    *(Room **)map_ensure(&restorer->rooms, key.text, sizeof(Room *)) = room;
    sleep_begin(room, shown);
    stakes_note_room(room);
}

static void restore_member(Room *room, Person *person, const JournalPerson *one)
{
    if (one->part == PART_QUEUED && room->owner && !member_plays(room->owner) &&
        digest_equal(&room->owner->ticket, &one->ticket))
        queue_join(room->owner);
    bool is_twice = room_find_entered(room, person);
    if ((is_twice && one->seat != NO_SEAT) || one->seat < NO_SEAT ||
        one->seat >= table_seat_count(&room->table) ||
        map_find(&hub_of(room->context)->tickets, one->ticket.text))
        return;
    Member *member = tickets_issue(hub_of(room->context), person_hold(person), &one->ticket);
    member->player.bot = one->bot;
    member->viewer.view = one->view;
    seating_restore(member, room, one->seat, one->part == PART_OWNER);
    if (one->part == PART_QUEUED && !member_plays(member))
        queue_join(member);
    tickets_await(member);
}

static void on_person(void *context, int64_t id, const JournalPerson *one)
{
    IdKey key = id_key(id);
    Room **room = map_find(&((Restorer *)context)->rooms, key.text);
    if (!room)
        return;
    bool is_sanction = one->part == PART_KICKED || one->part == PART_MUTED;
    int length = is_sanction ? (int)strcspn(one->name, " ") : 0;
    const char *name = one->name + length + (is_sanction && one->name[length]);
    Person *person = people_recall(&((Restorer *)context)->hub->people, &one->user, one->id,
                                   name[0] ? name : "someone");
    if (is_sanction)
        kicks_add(*room, one->part == PART_KICKED ? SANCTION_KICK : SANCTION_MUTE, person);
    else if (one->part == PART_CONTRIBUTOR)
        run_add_contributor(&(*room)->table.run, person, one->seat);
    else
        restore_member(*room, person, one);
    person_release(person);
}

/* A cup's rows say who had gone to see a run. Those who have a place in some room still have. */
static void restore_excursions(Hub *hub)
{
    Map cups = {.salt = hub->tickets.salt}; /* Room *, by person */
    LIST_FOR_EACH (link, &hub->rooms) {
        Room *room = hub_room_at(link);
        for (int i = 0; room->cup && i < room->cup->standings.count; i++) {
            Entrant *entrant = room->cup->standings.by_points[i];
            if (entrant->on_excursion)
                *(Room **)map_ensure(&cups, entrant->person->id, sizeof(Room *)) = room;
            entrant->on_excursion = false;
        }
    }
    LIST_FOR_EACH (link, &hub->waiting) {
        Member *member = tickets_waiting_member(link);
        Room **from = member->room->cup ? NULL : map_find(&cups, member->person->id);
        if (from)
            excursion_begin(member, *from,
                            standings_find(&(*from)->cup->standings, member->person->id));
    }
    map_clear(&cups);
}

static void restore_rooms(Hub *hub, Database *database)
{
    static const JournalReader reader = {on_room, on_person};
    Restorer restorer = {.hub = hub};
    journal_rows_read(database, &reader, &restorer);
    journal_open(hub);
    naming_note_change(&hub->people);
    restore_excursions(hub);
    LIST_FOR_EACH (link, &hub->rooms)
        if (room_count_keepers(hub_room_at(link)) == 0)
            room_close(hub_room_at(link));
    map_clear(&restorer.rooms);
    if (hub->rooms.count)
        log_line("brought back %d room%s, frozen", hub->rooms.count,
                 hub->rooms.count > 1 ? "s" : "");
}

void restore_hub(void *hub, Database *database)
{
    results_load_names(hub, database);
    naming_load(hub, database);
    bans_load(hub, database);
    daily_load(hub, database);
    stakes_load(hub, database);
    ((Hub *)hub)->journal.disk_bytes = usage_total(database);
    restore_rooms(hub, database);
}
