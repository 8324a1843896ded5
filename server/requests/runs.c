/* Saving a run, and the lists of stored runs. */
#include "proto/validate.h"
#include "server/hub/results.h"
#include "server/hub/sleep.h"
#include "server/hub/tickets.h"
#include "server/requests/cups.h"
#include "server/requests/handlers.h"
#include "server/requests/room_fields.h"
#include "server/store/run_lists.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any list: what is asked, and what is found. */
typedef struct {
    Job job;
    const Game *game;
    const char *board;
    char day[DAY_SIZE];
    char run[RUN_ID_SIZE + 1];
    char rounds_key[RUN_ID_SIZE];
    int offset;
    bool per_person;
    LeftIn left_in;

    cJSON *result;
    int64_t total; /* -1 if `run` is unknown */
} Lookup;

static void free_lookup(Job *job)
{
    Lookup *lookup = (Lookup *)job;
    cJSON_Delete(lookup->result);
    free(lookup);
}

static void look_up(Request *request, const Lookup *asked, void (*work)(Job *, Database *),
                    void (*then)(Request *request))
{
    if (request->refused || !request_await_own_writes(request))
        return;
    Lookup *lookup = must_copy(asked, sizeof *asked);
    lookup->job = (Job){.work = work, .release = free_lookup};
    lookup->result = cJSON_CreateArray();
    request_await(request, &lookup->job, then);
    store_read(request->hub->store, &lookup->job);
}

static void reply_with_runs(Request *request)
{
    Lookup *lookup = (Lookup *)request->job;
    if (lookup->total < 0)
        request_refuse(request, ERROR_NOT_FOUND, "there is no run '%.40s'", lookup->run);
    if (!lookup->board)
        json_add_int(request->reply, "total", lookup->total);
    cJSON_AddItemToObject(request->reply, lookup->rounds_key[0] ? "rounds" : "runs",
                          lookup->result);
    lookup->result = NULL;
}

static void reply_with_id(Request *request)
{
    if (results_refusal(request->job))
        request_refuse(request, ERROR_LIMIT, "%s", results_refusal(request->job));
    json_add_text(request->reply, "run", results_id_of(request->job));
}

void handle_save(Request *request)
{
    if (cups_allow(request, "save") && request_defer_if_needed(request) &&
        request_allow_creation(request)) {
        request_await(request, results_store(request->session->member, KEPT_SAVED), reply_with_id);
        journal_write(request->hub, request->job);
    }
}

static void list_board(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    BoardKey key = {lookup->game->id, lookup->game->rules, lookup->board, lookup->day};
    run_lists_board(database, &key, lookup->per_person, &job->payer.user, lookup->result);
}

void handle_scores(Request *request)
{
    const Game *game = room_fields_read_game(request);
    Board board = request_word(request, "board", board_names, BOARD_SOLO);
    const char *day = request_valid_text(request, "day", validate_day);
    bool per_person = request_flag(request, "per_person");
    if (request->refused)
        return;
    Lookup lookup = {.per_person = per_person, .game = game, .board = board_names[board]};
    if (board == BOARD_DAILY && day)
        snprintf(lookup.day, sizeof lookup.day, "%s", day);
    else if (board == BOARD_DAILY)
        daily_today(request->hub, lookup.day);
    look_up(request, &lookup, list_board, reply_with_runs);
}

static void list_own(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    lookup->total =
        run_lists_own(database, &job->payer.user, lookup->game ? lookup->game->id : NULL,
                      lookup->offset, lookup->result);
}

void handle_runs(Request *request)
{
    int offset = request_int(request, "offset", 0, INT_MAX, 0);
    const Game *game = request_field(request, "game") ? room_fields_read_game(request) : NULL;
    Lookup asked = {.game = game, .offset = offset};
    look_up(request, &asked, list_own, reply_with_runs);
}

static void list_forks(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    lookup->total =
        run_lists_forks(database, lookup->run, &job->payer.user, lookup->offset, lookup->result);
}

void handle_forks(Request *request)
{
    request_require(request, "run");
    const char *run = request_text(request, "run", "");
    Lookup asked = {.offset = request_int(request, "offset", 0, INT_MAX, 0)};
    snprintf(asked.run, sizeof asked.run, "%s", run);
    look_up(request, &asked, list_forks, reply_with_runs);
}

static void list_rounds(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    lookup->total = run_lists_rounds(database, lookup->rounds_key, &job->payer.user, lookup->offset,
                                     lookup->result);
}

void handle_rounds(Request *request)
{
    Member *member = request->session->member;
    Lookup asked = {.offset = request_int(request, "offset", 0, INT_MAX, 0)};
    memcpy(asked.rounds_key, member->room->rounds_key, RUN_ID_SIZE);
    if (request->refused || !request_await_all_writes(request))
        return;
    member->knows_rounds = true;
    look_up(request, &asked, list_rounds, reply_with_runs);
}

static void list_offered(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    run_lists_offered(database, &job->payer.user, &lookup->left_in, lookup->result);
}

/* Of those in which the caller's seat is kept, the one that was played last. */
static Room *find_waiting_room(const Hub *hub, const Member *caller)
{
    Room *found = NULL;
    LIST_FOR_EACH (link, &hub->rooms) {
        Room *room = hub_room_at(link);
        const Member *former = tickets_find_former_self(room, caller);
        bool waits = former && (room->cup ? former->entrant && room->cup->stage != CUP_PODIUM
                                          : member_plays(former) && sleep_is_unfinished(room));
        if (waits &&
            (!found || table_shown(&room->table)->moved_at >= table_shown(&found->table)->moved_at))
            found = room;
    }
    return found;
}

static void reply_with_unfinished(Request *request)
{
    if (!request_defer_if_needed(request))
        return;
    Room *room = find_waiting_room(request->hub, request->session->member);
    cJSON *row = cJSON_DetachItemFromArray(((Lookup *)request->job)->result, 0);
    if (room)
        sleep_describe(room, cJSON_AddObjectToObject(request->reply, "waiting"));
    if (row)
        cJSON_AddItemToObject(request->reply, "stored", row);
}

/* A room that is still open counts only while it shows that very game. */
static LeftIn read_left_in(Request *request)
{
    const char *name = request_valid_text(request, "room", validate_room_name);
    const char *id = request_text(request, "room_id", NULL);
    LeftIn where = {0};
    if (!name || request->refused)
        return where;
    const Room *room = hub_find_room(request->hub, name);
    bool is_open = room && (!id || strcmp(id, room->id) == 0);
    where.path = is_open ? "$.run" : id ? "$.room_id" : "$.room";
    snprintf(where.value, sizeof where.value, "%s", is_open ? room->table.run.id : id ? id : name);
    return where;
}

void handle_unfinished(Request *request)
{
    look_up(request, &(Lookup){.left_in = read_left_in(request)}, list_offered,
            reply_with_unfinished);
}
