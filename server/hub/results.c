#include "server/hub/results.h"

#include "server/base/log.h"
#include "server/history/packing.h"
#include "server/hub/names.h"
#include "server/rooms/pending_event.h"
#include "server/rooms/room.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Job job;
    Hub *hub;
    StoredRun run;
    Placing placing;
    char room[ROOM_NAME_SIZE];
    Digest *tickets; /* of those to tell */
    int ticket_count;
} Saving;

void record_add_presser(Record *record, const Digest *person, const char *name, int seat)
{
    if (record->contributor_count == MAX_RUN_NAMES)
        return;
    Contributor *contributor = &record->contributors[record->contributor_count++];
    *contributor = (Contributor){.person = *person, .seat = seat};
    snprintf(contributor->name, sizeof contributor->name, "%s", name);
}

/* The list is longer than there are seats, so by the time it is full the run is a crowd's. */
void record_note_press(Member *member)
{
    Room *room = member->room;
    Record *record = &room->record;
    unsigned marks = 0;
    for (int i = 0; i < record->contributor_count; i++) {
        if (record->contributors[i].seat != member->seat)
            continue;
        if (digest_equal(&record->contributors[i].person, &member->person))
            return;
        marks = MARK_CROWD;
    }
    if (record->contributor_count == MAX_RUN_NAMES)
        return;
    record_add_presser(record, &member->person, member->name, member->seat);
    if (!record->day[0])
        daily_note_practice(room->hub, &room->timeline.setup, &member->person);
    else if (!digest_equal(&record->challenger, &member->person) &&
             !daily_attempt(room->hub, record->day, room_game(room), &member->person))
        marks |= MARK_REWOUND;
    journal_note_people(room);
    room_mark(room, marks);
}

void record_note_change(Room *room)
{
    if (room->record.id[0])
        journal_note_people(room);
    room->record.id[0] = '\0';
    room->record.ended_here = false;
}

void record_adopt(Room *room, const char *id, const RunLabel *label)
{
    snprintf(room->record.id, RUN_ID_SIZE, "%s", id ? id : "");
    for (int i = 0; i < label->name_count; i++)
        record_add_presser(&room->record, &(Digest){0}, label->names[i], 0);
    room->marks = label->marks;
}

static void add_to_credits(Credits *credits, const Digest *person, const char *name)
{
    for (int i = 0; i < credits->count; i++)
        if (strcmp(credits->names[i], name) == 0)
            return;
    if (credits->count == MAX_RUN_NAMES)
        return;
    credits->people[credits->count] = *person;
    snprintf(credits->names[credits->count++], NAME_SIZE, "%s", name);
}

Credits room_credits(const Room *room)
{
    Credits credits = {0};
    for (int seat = 0; seat < room_seat_count(room); seat++) {
        bool pressed = false;
        for (int i = 0; i < room->record.contributor_count; i++) {
            const Contributor *contributor = &room->record.contributors[i];
            pressed |= contributor->seat == seat;
            if (contributor->seat == seat)
                add_to_credits(&credits, &contributor->person, contributor->name);
        }
        Link *first = room->seats[seat].players.first;
        const Member *sitter = first ? CONTAINER_OF(first, Member, in_seat) : NULL;
        if (sitter && !pressed)
            add_to_credits(&credits, &sitter->person, sitter->name);
    }
    return credits;
}

static const char *board_for(const Room *room, const GameOutcome *outcome)
{
    bool unsolved = room_game(room)->low_score_wins && outcome->status != GAME_WON;
    if (!room->record.ended_here || room->private || unsolved || room->marks & MARKS_UNRANKED)
        return NULL;
    return board_names[protocol_board_for(room->marks)];
}

static GameOutcome final_outcome(const Room *room)
{
    if (room->head.tick == room->timeline.length)
        return timeline_outcome(&room->timeline, &room->head);
    Playhead head;
    playhead_init(&head, &room->timeline);
    timeline_seek(&room->timeline, &head, room->timeline.length);
    GameOutcome outcome = timeline_outcome(&room->timeline, &head);
    playhead_free(&head);
    return outcome;
}

/* A run for a board holds its names from now, so that nobody takes them while it is written. */
static void sign(StoredRun *run, const Room *room)
{
    Credits credits = room_credits(room);
    for (int i = 0; i < credits.count; i++) {
        if (run->board) {
            names_claim(&room->hub->names, credits.names[i], &credits.people[i],
                        run->label.names[i]);
            memcpy(credits.names[i], run->label.names[i], NAME_SIZE);
        } else {
            memcpy(run->label.names[i], credits.names[i], NAME_SIZE);
        }
        if (credits.people[i].text[0] && room->kind == ROOM_GAME)
            run->people[run->people_count++] = credits.people[i];
    }
    run->label.name_count = credits.count;
    if (run->board)
        run->credits = credits;
}

static void describe_run(StoredRun *run, Room *room)
{
    Record *record = &room->record;
    if (!record->id[0]) {
        secret_text(&room->hub->secrets, record->id, RUN_ID_SIZE);
        journal_note_people(room);
    }
    *run = (StoredRun){.setup = room->timeline.setup,
                       .length = room->timeline.length,
                       .hz = timeline_hz(&room->timeline),
                       .outcome = final_outcome(room),
                       .label = {.marks = room->marks, .time = room->hub->calendar()}};
    memcpy(run->id, record->id, RUN_ID_SIZE);
    packing_add(&run->inputs, &room->timeline, 0);
    run->board = board_for(room, &run->outcome);
    if (run->board && strcmp(run->board, board_names[BOARD_DAILY]) == 0)
        memcpy(run->day, record->day, DAY_SIZE);
    /* Beside the players there may be the byline, the owner, and whoever asked. */
    run->people = must_alloc((room->players.count + MAX_RUN_NAMES + 2) * sizeof(Digest));
    sign(run, room);
}

static void insert(Job *job, Database *database)
{
    Saving *saving = (Saving *)job;
    saving->placing = runs_insert(database, &saving->run);
}

static void release_names(Hub *hub, const Credits *credits)
{
    for (int i = 0; i < credits->count; i++)
        names_release(&hub->names, credits->names[i]);
}

static cJSON *saved_event(const Saving *saving)
{
    cJSON *event = protocol_message("saved");
    json_add_text(event, "room", saving->room);
    if (saving->job.failed) {
        json_add_text(event, "error", saving->job.problem.text);
        return event;
    }
    int64_t rank = saving->placing.rank;
    json_add_text(event, "run", saving->run.id);
    cJSON_AddItemToObject(event, "rank", rank ? json_new_int(rank) : cJSON_CreateNull());
    json_add_text(event, "board", saving->run.board);
    return event;
}

static void on_stored(Job *job)
{
    Saving *saving = (Saving *)job;
    if (job->failed || !saving->placing.holds_names)
        release_names(saving->hub, &saving->run.credits);
    else
        release_names(saving->hub, &saving->placing.displaced);
    Buffer line = {0};
    json_finish_line(&line, saved_event(saving));
    for (int i = 0; i < saving->ticket_count; i++) {
        Member **member = table_find(&saving->hub->tickets, saving->tickets[i].text);
        if (member)
            pending_event_post(*member, &line);
    }
    buffer_free(&line);
}

static void release(Job *job)
{
    Saving *saving = (Saving *)job;
    buffer_free(&saving->run.inputs);
    free(saving->run.people);
    free(saving->tickets);
    free(saving);
}

static void include(Saving *saving, const Member *member)
{
    saving->run.people[saving->run.people_count++] = member->person;
    if (saving->tickets)
        saving->tickets[saving->ticket_count++] = member->ticket;
}

static Saving *saving_new(Room *room, bool tell)
{
    Saving *saving = must_alloc(sizeof *saving);
    saving->job = (Job){.work = insert, .done = on_stored, .release = release};
    saving->hub = room->hub;
    memcpy(saving->room, room->name, sizeof saving->room);
    describe_run(&saving->run, room);
    if (tell)
        saving->tickets = must_alloc((room->players.count + 1) * sizeof(Digest));
    LIST_FOR_EACH (link, &room->players)
        include(saving, CONTAINER_OF(link, Member, in_players));
    if (room->owner && room->owner->seat == NO_SEAT)
        include(saving, room->owner);
    saving->job.weight = sizeof *saving + saving->run.inputs.capacity +
                         2 * sizeof(Digest) * saving->run.people_count;
    return saving;
}

void results_finish(Room *room)
{
    if (room->kind != ROOM_GAME)
        return;
    room->record.ended_here = true;
    Saving *saving = saving_new(room, true);
    log_line("%s in %s was %s at tick %d with score %d", room_game(room)->id,
             room_name_for_log(room), status_names[outcome_status(&saving->run.outcome)],
             saving->run.length, saving->run.outcome.scores[0]);
    store_write(room->hub->store, &saving->job);
}

void results_salvage(Room *room)
{
    if (room->kind == ROOM_GAME)
        store_write(room->hub->store, &saving_new(room, false)->job);
}

Job *results_keep(Member *member)
{
    Saving *saving = saving_new(member->room, false);
    saving->run.kept = true;
    include(saving, member);
    return &saving->job;
}

const char *results_id_of(const Job *job)
{
    return ((const Saving *)job)->run.id;
}

static void hold_name(void *context, const char *name, const Digest *person)
{
    char given[NAME_SIZE];
    names_claim(context, name, person, given);
}

void results_load_names(Hub *hub, Database *database)
{
    runs_load_held_names(database, hold_name, &hub->names);
}
