#include "server/hub/results.h"

#include "server/base/log.h"
#include "server/hub/stakes.h"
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
    char room[ROOM_NAME_SIZE];
    Digest *tickets; /* of those to tell */
    int ticket_count;
    bool only_if_lost; /* are they told */
} Saving;

/* A run for a board holds its names from now, so that nobody takes them while it is written. */
static void sign(StoredRun *run, const Room *room, const Table *table)
{
    const Credits *credits = &run->credits;
    run->credits = table_credits(table, &run->label);
    run->label.time = hub_of(room->context)->calendar();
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

/* What it takes to open the room again, and who may. One person's game is theirs alone. */
static void describe_unfinished(StoredRun *run, const Room *room)
{
    const Table *table = &room->table;
    cJSON *about = cJSON_CreateObject();
    room_to_json(room, about);
    run_progress_to_json(&table->run, about);
    json_finish_line(&run->about, about);
    for (int seat = 0; seat < table_seat_count(table) && !table_sole_player(table); seat++)
        if (room_first_player(room, seat))
            add_player(run, &room_first_player(room, seat)->person->user, seat);
    for (int i = 0; i < table->run.contributor_count; i++)
        add_player(run, &table->run.contributors[i].person->user, table->run.contributors[i].seat);
    if (run->player_count == 0 && room->owner)
        add_player(run, &room->owner->person->user, 0);
    if (ranking_is_at_stake(&table->run, &room->settings))
        stakes_name(&run->setup, run->stake);
}

static bool is_in_room(const Room *room, const Digest *user)
{
    LIST_FOR_EACH (link, &room->members)
        if (digest_equal(&room_member_at(link)->person->user, user))
            return true;
    return false;
}

/* One person's ranked game is on their share. Any other is on the share of whoever last moved it,
 * or of the owner once they have gone, so that nobody can spend another's by staying behind. */
static Payer payer_of(const Room *room)
{
    const Run *run = &room->table.run;
    int board = ranking_of(run, &room->settings).board;
    const Person *player = run->contributor_count > 0 ? run->contributors[0].person : NULL;
    if (player && (board == BOARD_SOLO || board == BOARD_DAILY))
        return (Payer){player->user, player->origin};
    return !room->owner || is_in_room(room, &room->mover.user) ? room->mover
                                                               : member_payer(room->owner);
}

static void describe_run(StoredRun *run, Room *room, Table *table)
{
    run_ensure_id(&table->run, room->context->secrets);
    journal_note_change(room, CHANGED_DETAILS);
    *run = (StoredRun){.setup = table->run.timeline.setup,
                       .log = input_log_copy(&table->run.timeline.log, table->run.timeline.length),
                       .payer = payer_of(room),
                       .hz = timeline_hz(&table->run.timeline),
                       .outcome = run_final_outcome(&table->run),
                       .private = room->settings.kind == ROOM_REPLAY ? table->run.secret
                                                                     : room->settings.private,
                       .played_ms = run_played_ms(&table->run),
                       .par = table->run.par,
                       .lineage = table->run.lineage};
    memcpy(run->id, table->run.id, RUN_ID_SIZE);
    memcpy(run->continues, table->run.continues, RUN_ID_SIZE);
    Ranking ranking = ranking_of(&table->run, &room->settings);
    int board = table->run.ended_here ? ranking.board : NO_BOARD;
    run->why = run->outcome.status == GAME_PLAYING ? NULL : ranking.why;
    run->board = board == NO_BOARD ? NULL : board_names[board];
    if (board == BOARD_DAILY)
        memcpy(run->day, table->run.day, DAY_SIZE);
    /* Beside the players there may be the byline and the owner. */
    run->users = must_alloc((table->players.count + MAX_RUN_NAMES + 1) * sizeof(Digest));
    sign(run, room, table);
    if (room->settings.kind == ROOM_GAME && run->outcome.status == GAME_PLAYING)
        describe_unfinished(run, room);
}

/* The hub forgets attempts when there are too many, but the board doesn't. */
static void check_daily(Database *database, StoredRun *run)
{
    BoardKey key = {run->setup.game->id, run->setup.game->rules, run->board, run->day};
    PersonalBest first = boards_best_of(database, &key, &run->credits.users[0]);
    if (!first.run[0] || strcmp(first.run, run->id) == 0)
        return;
    run->board = board_names[BOARD_REWOUND];
    run->why = "its player is on that day's board already";
    run->label.marks |= MARK_REWOUND;
    run->day[0] = '\0';
}

static void insert(Job *job, Database *database)
{
    Saving *saving = (Saving *)job;
    buffer_free(&saving->placing.released);
    saving->placing = (Placing){0};
    if (saving->run.day[0] && saving->run.credits.count > 0)
        check_daily(database, &saving->run);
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
    if (saving->run.why)
        json_add_text(event, "why", saving->run.why);
    results_add_best(event, "best", &placing->best);
    results_add_best(event, "next", &placing->next);
    if (placing->beaten.run[0])
        json_add_int(event, "previous_best", placing->beaten.score);
    if (placing->earlier.run[0])
        json_add_int(event, "earlier_best", placing->earlier.score);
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

/* Calls `note` for each player of a run that can rank, and is left to wait. */
static void note_stakes(const Saving *saving, void (*note)(Hub *hub, const StakeRow *row))
{
    const StoredRun *run = &saving->run;
    for (int i = 0; i < run->player_count && run->stake[0] && run->left_by.text[0]; i++) {
        StakeRow row = {.user = run->players[i].user};
        memcpy(row.stake, run->stake, STAKE_SIZE);
        memcpy(row.run, run->id, RUN_ID_SIZE);
        note(saving->hub, &row);
    }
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
    if (error)
        note_stakes(saving, stakes_forget_waiting);
    if (error || !saving->only_if_lost)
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

static void include_players(Saving *saving, const Room *room, const Table *table)
{
    bool is_one_persons = table_sole_player(table);
    LIST_FOR_EACH (link, &table->players)
        if (!is_one_persons)
            include(saving, room_player_at(link));
    if (room->owner && !member_plays(room->owner) && !room->cup)
        include(saving, room->owner);
}

static Saving *saving_new(Room *room, Table *table, bool tell)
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
    describe_run(&saving->run, room, table);
    saving->job.payer = saving->run.payer;
    if (tell)
        saving->tickets = must_alloc((table->players.count + 1) * sizeof(Digest));
    if (room->settings.kind == ROOM_GAME || room->cup)
        include_players(saving, room, table);
    saving->job.weight = sizeof *saving + 2 * sizeof(Digest) * saving->run.user_count;
    return saving;
}

/* `winner` may be NULL. */
static void list_as_round(StoredRun *run, Room *room, const Person *winner)
{
    run->round = (RunRound){.number = ++room->rounds_ended, .won_by = -1};
    memcpy(run->round.room, room->rounds_key, RUN_ID_SIZE);
    for (int i = 0; winner && i < run->credits.count; i++)
        if (strcmp(run->credits.people[i], winner->id) == 0)
            run->round.won_by = i;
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
    Saving *saving = saving_new(room, &room->table, true);
    if (!may_store_ending(room)) {
        job_finish(&saving->job,
                   "a room stores one rewound ending a second; 'save' keeps this one");
        return;
    }
    if (room->table.run.endings == 1)
        list_as_round(&saving->run, room, table_winner(&room->table));
    log_line("%s in %s was %s at tick %d with score %d", table_game(&room->table)->id,
             room_name_for_log(room), status_names[outcome_status(&saving->run.outcome)],
             saving->run.log.length, saving->run.outcome.scores[0]);
    /* With its room, or a crash could bring the game back from before its end, to rank again. */
    journal_write_with_rooms(hub_of(room->context), &saving->job);
}

void results_store_cup_run(Room *room, Table *table, const Person *player, CupRunPlace place)
{
    Saving *saving = saving_new(room, table, true);
    saving->run.payer = saving->job.payer = (Payer){player->user, player->origin};
    if (place != CUP_RUN_OTHER)
        list_as_round(&saving->run, room, place == CUP_RUN_WINNER ? player : NULL);
    journal_write(hub_of(room->context), &saving->job);
}

void results_salvage(Room *room)
{
    if (room->settings.kind == ROOM_GAME)
        journal_write(hub_of(room->context), &saving_new(room, &room->table, false)->job);
}

/* Nobody is there to take a refusal, so as with memory, a game under way gets a quarter more. */
void results_keep_unfinished(Room *room, const Member *leaver)
{
    Saving *saving = saving_new(room, &room->table, false);
    StoredRun *run = &saving->run;
    bool is_leavers = leaver && member_plays(leaver) && !table_sole_player(&room->table);
    run->left_by = is_leavers ? leaver->person->user : run->players[0].user;
    if (is_leavers)
        run->payer = saving->job.payer = member_payer(leaver);
    run->kept = KEPT_TO_CONTINUE;
    saving->budget = saving->budget / 4 * 5;
    saving->only_if_lost = true;
    saving->tickets = leaver ? must_copy(&leaver->ticket, sizeof(Digest)) : NULL;
    saving->ticket_count = leaver != NULL;
    note_stakes(saving, stakes_add_waiting);
    journal_write_with_rooms(saving->hub, &saving->job);
}

Job *results_store(const Member *member, unsigned kept)
{
    Saving *saving = saving_new(member->room, member_table(member), false);
    saving->job.must_be_kept = false;
    saving->run.kept = kept;
    saving->run.payer = member_payer(member);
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
