#include "server/hub/results.h"

#include "server/base/log.h"
#include "server/rooms/events.h"
#include "server/store/runs.h"
#include "server/tables/ranking.h"

#include <stdlib.h>
#include <string.h>

/* Going back and ending a run again is quick, so its endings are stored only so often. */
enum { REWOUND_ENDINGS_PER_SECOND = 1, REWOUND_ENDINGS_BURST = 20 };

typedef struct {
    Job job;
    Hub *hub;
    StoredRun run;
    int64_t budget;
    Placing placing;
    Problem refusal; /* empty unless it is past the budget */
    const char *why; /* as a Ranking's */
    char room[ROOM_NAME_SIZE];
    Digest *tickets; /* of those to tell */
    int ticket_count;
} Saving;

/* A run for a board holds its names from now, so that nobody takes them while it is written. */
static void sign(StoredRun *run, const Room *room)
{
    const Credits *credits = &run->credits;
    run->credits = table_credits(&room->table);
    memcpy(run->label.names, credits->names, sizeof credits->names);
    run->label.name_count = credits->count;
    for (int i = 0; i < credits->count && credits->people[i][0]; i++) {
        run->users[run->user_count++] = credits->users[i];
        if (run->board)
            names_hold(&hub_of(room->context)->people.names, credits->names[i], &credits->users[i],
                       1);
    }
}

static void add_player(StoredRun *run, const Digest *user, int seat)
{
    run->players[run->player_count++] = (RunPlayer){*user, seat};
}

/* What it takes to open the room again, and who may. */
static void describe_unfinished(StoredRun *run, const Room *room)
{
    cJSON *about = cJSON_CreateObject();
    run_to_json(&room->table.run, about);
    run_progress_to_json(&room->table.run, about);
    json_add_text(about, "room", room->name);
    settings_to_json(&room->settings, about);
    json_finish_line(&run->about, about);
    for (int seat = 0; seat < table_seat_count(&room->table); seat++)
        if (room_first_player(room, seat))
            add_player(run, &room_first_player(room, seat)->person->user, seat);
    for (int i = 0; i < room->table.run.contributor_count; i++)
        add_player(run, &room->table.run.contributors[i].person->user,
                   room->table.run.contributors[i].seat);
    if (run->player_count == 0 && room->owner)
        add_player(run, &room->owner->person->user, 0);
}

static void describe_run(StoredRun *run, Room *room)
{
    run_ensure_id(&room->table.run, room->context->secrets);
    journal_note_change(room, CHANGED_DETAILS);
    *run = (StoredRun){
        .setup = room->table.run.timeline.setup,
        .log = input_log_copy(&room->table.run.timeline.log, room->table.run.timeline.length),
        .payer = hub_room_of(room)->account->payer,
        .hz = timeline_hz(&room->table.run.timeline),
        .outcome = run_final_outcome(&room->table.run),
        .private =
            room->settings.kind == ROOM_REPLAY ? room->table.run.secret : room->settings.private,
        .played_ms = run_played_ms(&room->table.run),
        .par = room->table.run.par,
        .lineage = room->table.run.lineage,
        .label = {.marks = room->table.run.marks, .time = hub_of(room->context)->calendar()}};
    memcpy(run->id, room->table.run.id, RUN_ID_SIZE);
    int board =
        room->table.run.ended_here ? ranking_of(&room->table.run, &room->settings).board : NO_BOARD;
    run->board = board == NO_BOARD ? NULL : board_names[board];
    if (board == BOARD_DAILY)
        memcpy(run->day, room->table.run.day, DAY_SIZE);
    /* Beside the players there may be the byline, the owner, and whoever asked. */
    run->users = must_alloc((room->table.players.count + MAX_RUN_NAMES + 2) * sizeof(Digest));
    sign(run, room);
    if (room->settings.kind == ROOM_GAME && run->outcome.status == GAME_PLAYING)
        describe_unfinished(run, room);
}

static void insert(Job *job, Database *database)
{
    Saving *saving = (Saving *)job;
    buffer_free(&saving->placing.released);
    saving->placing = (Placing){0};
    if (runs_insert(database, &saving->run, saving->budget, &saving->placing, &saving->refusal))
        saving->refusal = (Problem){0};
}

void results_release_names(Hub *hub, const Buffer *names)
{
    for (size_t at = 0; at < names->size; at += strlen(names->bytes + at) + 1)
        names_release(&hub->people.names, names->bytes + at);
}

static cJSON *saved_event(const char *room, const char *error)
{
    cJSON *event = protocol_message("saved");
    json_add_text(event, "room", room);
    if (error)
        json_add_text(event, "error", error);
    return event;
}

void results_add_best(cJSON *fields, const char *name, const PersonalBest *best)
{
    if (!best->run[0])
        return;
    cJSON *added = cJSON_AddObjectToObject(fields, name);
    json_add_text(added, "run", best->run);
    json_add_text(added, "name", best->name);
    json_add_int(added, "score", best->score);
    json_add_int(added, "rank", best->rank);
}

static cJSON *stored_event(const Saving *saving)
{
    const Placing *placing = &saving->placing;
    cJSON *event = saved_event(saving->room, NULL);
    json_add_text(event, "run", saving->run.id);
    cJSON_AddItemToObject(event, "rank",
                          placing->rank ? json_new_int(placing->rank) : cJSON_CreateNull());
    json_add_text(event, "board", saving->run.board);
    if (saving->why)
        json_add_text(event, "why", saving->why);
    results_add_best(event, "best", &placing->best);
    results_add_best(event, "next", &placing->next);
    if (placing->beaten.run[0])
        json_add_int(event, "previous_best", placing->beaten.score);
    return event;
}

/* An ending gets one `saved`, even if it is stored at a later try. */
static void tell_once(Saving *saving, cJSON *event)
{
    Buffer line = {0};
    json_finish_line(&line, event);
    for (int i = 0; i < saving->ticket_count; i++) {
        Member **member = map_find(&saving->hub->tickets, saving->tickets[i].text);
        if (member)
            events_post(*member, &line);
    }
    saving->ticket_count = 0;
    buffer_free(&line);
}

static void on_delayed(Job *job)
{
    Saving *saving = (Saving *)job;
    Problem error;
    problem_set(&error, "%s; the server keeps trying", job->problem.text);
    tell_once(saving, saved_event(saving->room, error.text));
}

static void on_stored(Job *job)
{
    Saving *saving = (Saving *)job;
    const Credits *credits = &saving->run.credits;
    const char *refusal = results_refusal(job);
    const char *error = job->failed ? job->problem.text : refusal;
    if (!error)
        results_release_names(saving->hub, &saving->placing.released);
    for (int i = 0;
         saving->run.board && i < credits->count && (error || !saving->placing.holds_names); i++)
        names_release(&saving->hub->people.names, credits->names[i]);
    if (refusal)
        log_line("refused to store a run of %s: %s", saving->run.setup.game->id, refusal);
    tell_once(saving, error ? saved_event(saving->room, error) : stored_event(saving));
}

static void release(Job *job)
{
    Saving *saving = (Saving *)job;
    input_log_free(&saving->run.log);
    buffer_free(&saving->placing.released);
    buffer_free(&saving->run.about);
    free(saving->run.users);
    free(saving->tickets);
    free(saving);
}

static void include(Saving *saving, const Member *member)
{
    saving->run.users[saving->run.user_count++] = member->person->user;
    if (saving->tickets)
        saving->tickets[saving->ticket_count++] = member->ticket;
}

static Saving *saving_new(Room *room, bool tell)
{
    Saving *saving = must_alloc(sizeof *saving);
    saving->job = (Job){.work = insert,
                        .done = on_stored,
                        .release = release,
                        .must_be_kept = true,
                        .delayed = on_delayed};
    saving->hub = hub_of(room->context);
    saving->budget = saving->hub->settings.max_disk;
    memcpy(saving->room, room->name, sizeof saving->room);
    describe_run(&saving->run, room);
    saving->why = ranking_of(&room->table.run, &room->settings).why;
    if (tell)
        saving->tickets = must_alloc((room->table.players.count + 1) * sizeof(Digest));
    LIST_FOR_EACH (link, &room->table.players)
        include(saving, room_player_at(link));
    if (room->owner && !member_plays(room->owner))
        include(saving, room->owner);
    saving->job.weight = sizeof *saving + 2 * sizeof(Digest) * saving->run.user_count;
    return saving;
}

static bool may_store_ending(Room *room)
{
    Hub *hub = hub_of(room->context);
    return !hub->settings.rate_limits || !(room->table.run.marks & MARK_REWOUND) ||
           rate_take(&hub_room_of(room)->rewound_endings, hub->agenda.now,
                     REWOUND_ENDINGS_PER_SECOND, REWOUND_ENDINGS_BURST);
}

void results_finish(Room *room)
{
    if (room->settings.kind != ROOM_GAME)
        return;
    Saving *saving = saving_new(room, true);
    if (!may_store_ending(room)) {
        job_finish(&saving->job,
                   "a room stores one rewound ending a second; 'save' keeps this one");
        return;
    }
    log_line("%s in %s was %s at tick %d with score %d", table_game(&room->table)->id,
             room_name_for_log(room), status_names[outcome_status(&saving->run.outcome)],
             saving->run.log.length, saving->run.outcome.scores[0]);
    journal_write(hub_of(room->context), &saving->job);
}

void results_salvage(Room *room)
{
    if (room->settings.kind == ROOM_GAME)
        journal_write(hub_of(room->context), &saving_new(room, false)->job);
}

void results_keep_unfinished(Member *member)
{
    Saving *saving = saving_new(member->room, false);
    saving->run.left_by = !member_plays(member) && saving->run.player_count > 0
                              ? saving->run.players[0].user
                              : member->person->user;
    journal_write_with_rooms(saving->hub, &saving->job);
}

Job *results_store(Room *room)
{
    Saving *saving = saving_new(room, false);
    saving->job.must_be_kept = false;
    return &saving->job;
}

Job *results_save(Member *member)
{
    Saving *saving = (Saving *)results_store(member->room);
    saving->run.saved = true;
    saving->run.payer = member_payer(member);
    include(saving, member);
    return &saving->job;
}

const char *results_id_of(const Job *job)
{
    return ((const Saving *)job)->run.id;
}

const char *results_refusal(const Job *job)
{
    const Saving *saving = (const Saving *)job;
    return !job->failed && saving->refusal.text[0] ? saving->refusal.text : NULL;
}

static void hold_name(void *context, const char *name, const Digest *user, int count)
{
    names_hold(context, name, user, count);
}

void results_load_names(Hub *hub, Database *database)
{
    boards_load_held_names(database, hold_name, &hub->people.names);
}
