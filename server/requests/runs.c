#include "server/store/runs.h"
#include "proto/validate.h"
#include "server/hub/results.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The run that --open makes of a file. */
#define FILE_RUN "file"

/* Any of the reads: what is asked, and what is found. */
typedef struct {
    Job job;
    const Game *game;
    const char *board;
    char day[DAY_SIZE];
    Digest person;
    int offset;
    char run[RUN_ID_SIZE + 1]; /* one more, so that a longer id matches none */

    cJSON *result;
    int64_t total;
    bool found;
    Replay replay;
} Lookup;

static void free_lookup(Job *job)
{
    Lookup *lookup = (Lookup *)job;
    cJSON_Delete(lookup->result);
    timeline_free(&lookup->replay.timeline);
    free(lookup);
}

static void look_up(Request *request, const Lookup *asked, void (*work)(Job *, Database *))
{
    Lookup *lookup = must_copy(asked, sizeof *asked);
    lookup->job = (Job){.work = work, .release = free_lookup};
    request_await(request, &lookup->job);
    store_read(request->hub->store, &lookup->job);
}

static bool job_succeeded(Request *request)
{
    return !request->job->failed ||
           request_refuse(request, ERROR_STORAGE, "%s", request->job->problem.text);
}

static void reply_with_result(Request *request, const char *field)
{
    Lookup *lookup = (Lookup *)request->job;
    cJSON_AddItemToObject(request->reply, field, lookup->result);
    lookup->result = NULL;
}

void handle_save(Request *request)
{
    if (request->job) {
        if (job_succeeded(request))
            json_add_text(request->reply, "run", results_id_of(request->job));
    } else if (request_defer_if_needed(request) && request_allow_creation(request)) {
        request_await(request, results_keep(request->session->member));
        store_write(request->hub->store, request->job);
    }
}

static void list_board(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    lookup->result = cJSON_CreateArray();
    runs_list_board(database, lookup->game, lookup->board, lookup->day, lookup->result);
}

void handle_scores(Request *request)
{
    if (request->job) {
        if (job_succeeded(request))
            reply_with_result(request, "runs");
        return;
    }
    const Game *game = room_entry_read_game(request);
    Board board = request_word(request, "board", board_names, BOARD_SOLO);
    const char *day = request_valid_text(request, "day", validate_day);
    if (request->refused)
        return;
    Lookup lookup = {.game = game, .board = board_names[board]};
    if (board == BOARD_DAILY && day)
        snprintf(lookup.day, sizeof lookup.day, "%s", day);
    else if (board == BOARD_DAILY)
        daily_today(request->hub, lookup.day);
    look_up(request, &lookup, list_board);
}

static void list_own(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    lookup->result = cJSON_CreateArray();
    lookup->total = runs_list_own(database, &lookup->person, lookup->offset, lookup->result);
}

void handle_runs(Request *request)
{
    int offset = request_int(request, "offset", 0, INT_MAX, 0);
    if (!request->job && !request->refused) {
        look_up(request, &(Lookup){.person = request->session->member->person, .offset = offset},
                list_own);
    } else if (request->job && job_succeeded(request)) {
        json_add_int(request->reply, "total", ((Lookup *)request->job)->total);
        reply_with_result(request, "runs");
    }
}

static void load_run(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    lookup->found = runs_load(database, lookup->run, &lookup->replay);
}

/* The file as a JSON string, or NULL if a line can't carry it. */
static cJSON *quote_file(const Replay *replay)
{
    enum { ROOM_FOR_THE_REST = 2 * MAX_REQUEST_BYTES };
    Buffer file = {0};
    Buffer quoted = {0};
    replay_write(replay, &file);
    json_print_text(&quoted, buffer_text(&file));
    bool fits = quoted.size <= MAX_SERVER_LINE_BYTES - ROOM_FOR_THE_REST;
    cJSON *text = fits ? cJSON_CreateRaw(quoted.bytes) : NULL;
    buffer_free(&file);
    buffer_free(&quoted);
    return text;
}

static void write_file(Job *job, Database *database)
{
    Lookup *lookup = (Lookup *)job;
    load_run(job, database);
    if (lookup->found)
        lookup->result = quote_file(&lookup->replay);
    timeline_free(&lookup->replay.timeline);
}

/* The run that the request names, once `work` has found it. */
static Lookup *find_run(Request *request, void (*work)(Job *, Database *))
{
    request_require(request, "run");
    const char *id = request_text(request, "run", "");
    Lookup *lookup = (Lookup *)request->job;
    if (request->refused)
        return NULL;
    if (!lookup && request->hub->store) {
        Lookup asked = {0};
        for (size_t i = 0; id[i] && i < sizeof asked.run - 1; i++)
            asked.run[i] = (char)tolower((uint8_t)id[i]);
        look_up(request, &asked, work);
        return NULL;
    }
    if (lookup && job_succeeded(request) && lookup->found)
        return lookup;
    request_refuse(request, ERROR_NOT_FOUND, "there is no run '%.40s'", id);
    return NULL;
}

void handle_download(Request *request)
{
    Lookup *lookup = find_run(request, write_file);
    if (lookup && !lookup->result)
        request_refuse(request, ERROR_LIMIT, "that run's file is larger than 16 MiB");
    else if (lookup)
        reply_with_result(request, "replay");
}

void handle_open(Request *request)
{
    Hub *hub = request->hub;
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    const Replay *file = strcmp(request_text(request, "run", ""), FILE_RUN) == 0 ? hub->file : NULL;
    Lookup *lookup = file ? NULL : find_run(request, load_run);
    RoomPlan plan = {
        .kind = ROOM_REPLAY, .control = hub->settings.default_control, .private = true};
    if (request->refused || (!file && !lookup) || !room_entry_make_space(request, &plan))
        return;
    Run run;
    if (file) {
        Replay copy = {.label = file->label};
        timeline_copy(&copy.timeline, &file->timeline, file->timeline.length);
        run_from_replay(&run, &copy, "");
    } else {
        run_from_replay(&run, &lookup->replay, lookup->run);
    }
    room_entry_finish(request, hub_open_room(hub, &plan, &run), ROLE_WATCH, view);
}
