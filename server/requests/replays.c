/* Opening and downloading a stored run. The store only loads its inputs. Playing them through is
 * done here, a little at a time, so that it gets its share of the loop and no more. */
#include "server/hub/rebuild.h"
#include "server/requests/handlers.h"
#include "server/requests/room_entry.h"
#include "server/store/runs.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The run that --open makes of a file. */
#define FILE_RUN "file"

enum {
    TICKS_PER_TURN = 100,
    PART_BYTES = 256 * 1024,
    /* What is left of a line for the reply's other fields. */
    MAX_FILE_BYTES = MAX_SERVER_LINE_BYTES - 2 * MAX_REQUEST_BYTES,
};

typedef struct {
    Job job;
    Hub *hub;
    Payer payer;
    char id[RUN_ID_SIZE + 1]; /* one more, so that a longer id matches none */
    bool found;
    Problem refusal; /* if it was found, but there is no memory to keep it in */
    RunLabel label;
    Rebuild rebuild;

    ReplayWriter writer; /* for a download */
    int next_part;
    Buffer quoted; /* the text so far, as a JSON string that lacks its closing quote */
} Loading;

static void load(Job *job, Database *database)
{
    Loading *loading = (Loading *)job;
    Replay replay = {0};
    loading->found = runs_load(database, loading->id, &replay);
    loading->rebuild.timeline = replay.timeline;
    loading->label = replay.label;
}

/* Here rather than in the handler, which a connection that doesn't read may never reach. */
static void on_loaded(Job *job)
{
    Loading *loading = (Loading *)job;
    if (loading->found && accounts_admit(loading->hub, &loading->payer, &loading->refusal))
        rebuild_begin(loading->hub, &loading->rebuild, &loading->payer);
    else
        rebuild_free(loading->hub, &loading->rebuild);
}

static void free_loading(Job *job)
{
    Loading *loading = (Loading *)job;
    if (loading->rebuild.account)
        loading->rebuild.account->meter.bytes -= (int64_t)loading->quoted.size;
    buffer_free(&loading->quoted);
    replay_writer_free(&loading->writer);
    rebuild_free(loading->hub, &loading->rebuild);
    free(loading);
}

static void start_loading(Request *request, const char *id)
{
    Loading *loading = must_alloc(sizeof *loading);
    *loading = (Loading){{.work = load, .done = on_loaded, .release = free_loading},
                         request->hub,
                         .payer = member_payer(request->session->member)};
    for (size_t i = 0; id[i] && i < sizeof loading->id - 1; i++)
        loading->id[i] = (char)tolower((uint8_t)id[i]);
    request_await(request, &loading->job);
    store_read_long(request->hub->store, &loading->job);
}

/* The run that the request names, once it is loaded and the request has its turn. */
static Loading *find_run(Request *request)
{
    request_require(request, "run");
    const char *id = request_text(request, "run", "");
    Loading *loading = (Loading *)request->job;
    if (request->refused)
        return NULL;
    if (!loading && request->hub->store) {
        if (room_entry_check_memory(request))
            start_loading(request, id);
    } else if (!loading || (request_job_succeeded(request) && !loading->found)) {
        request_refuse(request, ERROR_NOT_FOUND, "there is no run '%.40s'", id);
    } else if (loading->refusal.text[0]) {
        request_refuse(request, ERROR_LIMIT, "%s", loading->refusal.text);
    }
    return loading && !request->refused && request_defer_if_needed(request) ? loading : NULL;
}

/* Moves lines onto the end of the quoted text, which counts against the budget meanwhile. */
static void add_quoted(Loading *loading, Buffer *lines)
{
    Buffer piece = {0};
    json_print_text(&piece, buffer_text(lines));
    size_t first = loading->quoted.size > 0;
    size_t size = piece.size - 1 - first;
    buffer_add(&loading->quoted, piece.bytes + first, size);
    loading->rebuild.account->meter.bytes += (int64_t)size;
    buffer_free(&piece);
    buffer_free(lines);
}

static void reply_with_text(Request *request, Loading *loading)
{
    loading->rebuild.account->meter.bytes -= (int64_t)loading->quoted.size;
    buffer_add_char(&loading->quoted, '"');
    cJSON_AddRawToObject(request->reply, "replay", loading->quoted.bytes);
    buffer_free(&loading->quoted);
}

/* A later part goes on from where the session's last one ended. */
static bool resume_download(Request *request, int part)
{
    Session *session = request->session;
    Loading *last = (Loading *)session->unfinished;
    if (!last || last->next_part != part ||
        strcasecmp(last->id, request_text(request, "run", "")) != 0)
        return request_refuse(request, ERROR_CONFLICT,
                              "ask for a run's parts in order, from part 0");
    request->job = session->unfinished;
    session->unfinished = NULL;
    return true;
}

void handle_download(Request *request)
{
    enum { WHOLE = -1 };
    int part = request_int(request, "part", 0, INT_MAX, WHOLE);
    if (request->refused || (!request->job && part > 0 && !resume_download(request, part)))
        return;
    Loading *loading = find_run(request);
    if (!loading)
        return;
    ReplayWriter *writer = &loading->writer;
    Buffer lines = {0};
    if (!writer->timeline)
        replay_writer_begin(writer, &loading->rebuild.timeline, &loading->label, &lines);
    bool sound = replay_writer_add(writer, TICKS_PER_TURN, &lines);
    add_quoted(loading, &lines);
    if (!sound) {
        request_refuse(request, ERROR_STORAGE, RUN_IS_DAMAGED);
    } else if (loading->quoted.size > MAX_FILE_BYTES) {
        request_refuse(request, ERROR_LIMIT,
                       "that run's file is larger than 16 MiB; ask for it in parts");
    } else if (!writer->finished && (part == WHOLE || loading->quoted.size < PART_BYTES)) {
        request->state = REQUEST_AGAIN;
    } else {
        reply_with_text(request, loading);
        if (part != WHOLE)
            cJSON_AddBoolToObject(request->reply, "more", !writer->finished);
    }
    if (request->refused || request->state == REQUEST_AGAIN || writer->finished)
        return;
    loading->next_part++;
    job_abandon(request->session->unfinished);
    request->session->unfinished = request->job;
    request->job = NULL;
}

/* False while there is more to play through, or if it is damaged. */
static bool play_through(Request *request, Loading *loading)
{
    if (!rebuild_advance(request->hub, &loading->rebuild)) {
        request->state = REQUEST_AGAIN;
        return false;
    }
    return !loading->rebuild.damaged || request_refuse(request, ERROR_STORAGE, RUN_IS_DAMAGED);
}

void handle_open(Request *request)
{
    Hub *hub = request->hub;
    View view = request_word(request, "view", view_names, VIEW_SCREEN);
    const Replay *file = strcmp(request_text(request, "run", ""), FILE_RUN) == 0 ? hub->file : NULL;
    Loading *loading = file ? NULL : find_run(request);
    RoomPlan plan = {
        .kind = ROOM_REPLAY, .control = hub->settings.default_control, .private = true};
    if (request->refused || (!file && (!loading || !play_through(request, loading))) ||
        !room_entry_make_space(request, &plan))
        return;
    Run run;
    if (file) {
        Timeline copy;
        timeline_copy(&copy, &file->timeline, file->timeline.length);
        run_from_replay(&run, &copy, &file->label, "");
    } else {
        run_from_replay(&run, &loading->rebuild.timeline, &loading->label, loading->id);
    }
    room_entry_finish(request, room_entry_open(request, &plan, &run), ROLE_WATCH, view);
}
