#include "server/hub/results.h"

#include "server/base/log.h"
#include "server/history/packing.h"
#include "server/hub/names.h"
#include "server/rooms/pending_event.h"
#include "server/store/runs.h"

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

static const char *board_for(const Room *room, const GameOutcome *outcome)
{
    bool unsolved = room_game(room)->low_score_wins && outcome->status != GAME_WON;
    if (!room->run.ended_here || room->private || unsolved || room->run.marks & MARKS_UNRANKED)
        return NULL;
    return board_names[protocol_board_for(room->run.marks)];
}

/* A run for a board holds its names from now, so that nobody takes them while it is written. */
static void sign(StoredRun *run, const Room *room)
{
    Credits credits = room_credits(room);
    for (int i = 0; i < credits.count; i++) {
        if (run->board) {
            names_claim(&hub_of(room->context)->names, credits.names[i], &credits.people[i],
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
    run_ensure_id(&room->run, room->context->secrets);
    journal_note_change(room, CHANGED_DETAILS);
    *run =
        (StoredRun){.setup = room->run.timeline.setup,
                    .length = room->run.timeline.length,
                    .hz = timeline_hz(&room->run.timeline),
                    .outcome = run_final_outcome(&room->run),
                    .label = {.marks = room->run.marks, .time = hub_of(room->context)->calendar()}};
    memcpy(run->id, room->run.id, RUN_ID_SIZE);
    packing_add(&run->inputs, &room->run.timeline, 0);
    run->board = board_for(room, &run->outcome);
    if (run->board && strcmp(run->board, board_names[BOARD_DAILY]) == 0)
        memcpy(run->day, room->run.day, DAY_SIZE);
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
    saving->hub = hub_of(room->context);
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
    room->run.ended_here = true;
    Saving *saving = saving_new(room, true);
    log_line("%s in %s was %s at tick %d with score %d", room_game(room)->id,
             room_name_for_log(room), status_names[outcome_status(&saving->run.outcome)],
             saving->run.length, saving->run.outcome.scores[0]);
    store_write(hub_of(room->context)->store, &saving->job);
}

void results_salvage(Room *room)
{
    if (room->kind == ROOM_GAME)
        store_write(hub_of(room->context)->store, &saving_new(room, false)->job);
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
    names_restore(context, name, person);
}

void results_load_names(Hub *hub, Database *database)
{
    runs_load_held_names(database, hold_name, &hub->names);
}
