#include "server/hub/journal_update.h"

static JournalPerson *add_person(JournalUpdate *update, Part part, const Person *person)
{
    JournalPerson *one = &update->people[update->people_count++];
    *one = (JournalPerson){.part = part, .user = person->user};
    memcpy(one->id, person->id, sizeof one->id);
    snprintf(one->name, sizeof one->name, "%s", person->name);
    return one;
}

static void add_member(JournalUpdate *update, const Member *member, bool as_queued)
{
    Part part = as_queued ? PART_QUEUED : member == member->room->owner ? PART_OWNER : PART_PLAYER;
    JournalPerson *one = add_person(update, part, member->person);
    one->ticket = member->ticket;
    one->seat = member->entrant ? 0 : member->player.seat;
    one->bot = member->player.bot;
    one->view = member->viewer.view;
}

static void describe_people(const Room *room, JournalUpdate *update)
{
    int most = room_count_players(room) + 1 + room->queue.count +
               room->table.run.contributor_count + room->sanction_count;
    update->people = must_alloc(most * sizeof *update->people);
    LIST_FOR_EACH (link, &room->table.players)
        add_member(update, room_player_at(link), false);
    LIST_FOR_EACH (link, room_entered(room))
        add_member(update, room_entered_at(link), false);
    if (room->owner && !member_plays(room->owner) && !room->owner->entrant)
        add_member(update, room->owner, false);
    LIST_FOR_EACH (link, &room->queue)
        add_member(update, room_queued_at(link), true);
    for (int i = 0; i < room->table.run.contributor_count; i++) {
        const Contributor *contributor = &room->table.run.contributors[i];
        add_person(update, PART_CONTRIBUTOR, contributor->person)->seat = contributor->seat;
    }
    for (int i = 0; i < room->sanction_count; i++) {
        const Sanction *sanction = &room->sanctions[i];
        JournalPerson *one = add_person(
            update, sanction->kind == SANCTION_KICK ? PART_KICKED : PART_MUTED, sanction->person);
        snprintf(one->name, sizeof one->name, " %s", sanction->person->name);
    }
}

static void describe_room(Room *room, JournalUpdate *update)
{
    cJSON *about = cJSON_CreateObject();
    room_to_json(room, about);
    cJSON_AddItemToObject(about, "match", match_to_json(&room->match));
    json_add_text(about, "rounds_key", room->rounds_key);
    json_add_int(about, "rounds_ended", room->rounds_ended);
    if (room->cup)
        cJSON_AddItemToObject(about, "cup", cup_to_json(room->cup));
    const Payer *payer = &hub_room_of(room)->account->payer;
    json_add_text(about, "payer", payer->user.text);
    json_add_text(about, "origin", payer->origin.text);
    json_print(&update->about, about);
    cJSON_Delete(about);
    describe_people(room, update);
}

/* A cup's screen has no history of its own. */
static void describe_shown(const Room *room, FrameInfo *shown)
{
    const Table *table = &room->table;
    shown->seats = room->cup ? 1 : table_seat_count(table);
    shown->marks = table->run.marks;
    shown->played_ms = run_played_ms(&table->run);
    if (room->cup)
        return;
    GameOutcome outcome = run_outcome(&table->run);
    shown->tick = table->run.head.tick;
    shown->status = table_is_ready(table) ? STATUS_READY : outcome_status(&outcome);
    memcpy(shown->scores, outcome.scores, sizeof shown->scores);
}

JournalUpdate *journal_update_of(Room *room, bool details)
{
    const InputLog *log = &room->table.run.timeline.log;
    JournalUpdate *update = must_alloc(sizeof *update);
    update->room = hub_room_of(room)->position.id;
    update->log = input_log_copy(log, log->length);
    describe_shown(room, &update->shown);
    if (details)
        describe_room(room, update);
    return update;
}
