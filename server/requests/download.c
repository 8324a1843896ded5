/* A stored run as a file, written a little at a time. */
#include "server/errands/errand.h"
#include "server/history/cast.h"
#include "server/hub/clipping.h"
#include "server/hub/sightings.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/requests/stored_runs.h"
#include "server/store/runs.h"

#include <limits.h>
#include <openssl/evp.h>
#include <strings.h>

enum {
    REPLAY_TICKS_PER_SLICE = 100,
    CAST_TICKS_PER_SLICE = 20,
    PART_BYTES = 256 * 1024,
    GIF_BYTES_PER_SLICE = 3 * 8192,
    /* What is left of a line for the reply's other fields. */
    MAX_FILE_BYTES = MAX_SERVER_LINE_BYTES - 2 * MAX_REQUEST_BYTES,
};

typedef enum { FILE_REPLAY, FILE_CAST, FILE_GIF } FileKind;
static const char *const file_kind_names[] = {"replay", "cast", "gif", NULL};

typedef struct {
    Loading loading;
    FileKind kind;
    ReplayWriter replay; /* only one of the three is used */
    CastWriter cast;
    Clipping *clipping;
    ClipRange range;
    size_t gif_written;
    bool begun, finished;
    int next_part;
    Buffer quoted; /* the text so far, as a JSON string that lacks its closing quote */
} Download;

static void release(Job *job)
{
    Download *download = (Download *)job;
    if (download->loading.rebuild.account)
        download->loading.rebuild.account->meter.bytes -= (int64_t)download->quoted.size;
    buffer_free(&download->quoted);
    replay_writer_free(&download->replay);
    cast_writer_free(&download->cast);
    clipping_free(download->clipping);
    loading_release(job);
}

static Loading *make_download(Hub *hub, const Payer *payer, const char *id)
{
    Loading *loading = loading_new(sizeof(Download), hub, payer, id);
    loading->job.release = release;
    return loading;
}

/* Moves lines onto the end of the quoted text, which counts against the budget meanwhile. */
static void add_quoted(Download *download, Buffer *lines)
{
    Buffer piece = {0};
    json_print_text(&piece, buffer_text(lines));
    size_t first = download->quoted.size > 0;
    size_t size = piece.size - 1 - first;
    buffer_add(&download->quoted, piece.bytes + first, size);
    download->loading.rebuild.account->meter.bytes += (int64_t)size;
    buffer_free(&piece);
    buffer_free(lines);
}

static void begin_clip(Request *request, Download *download)
{
    Loading *loading = &download->loading;
    ClipWish wish = {request_int(request, "from_ms", 0, INT_MAX, NOT_GIVEN),
                     request_int(request, "to_ms", 0, INT_MAX, NOT_GIVEN),
                     request_int(request, "tick", 0, INT_MAX, NOT_GIVEN)};
    Problem problem;
    if (!clip_check_wish(wish, &problem) ||
        !clip_find_range(&loading->rebuild.timeline, wish, &download->range, &problem))
        request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    if (request->refused || !entering_check_stored_sight(request, loading))
        return;
    download->clipping = clipping_new(request->hub, &request->session->payer, &problem);
    if (download->clipping)
        clipping_start(download->clipping, loading, download->range);
    else
        request_refuse(request, ERROR_LIMIT, "%s", problem.text);
}

static void begin_text(Request *request, Download *download, Buffer *lines)
{
    const Loading *loading = &download->loading;
    CastRange range = {request_int(request, "from_ms", 0, INT_MAX, WHOLE_RUN.from),
                       request_int(request, "to_ms", 0, INT_MAX, WHOLE_RUN.to)};
    Problem problem;
    if (download->kind == FILE_CAST) {
        if (!cast_writer_begin(&download->cast, &loading->rebuild.timeline, &loading->label, range,
                               lines, &problem))
            request_refuse(request, ERROR_BAD_REQUEST, "%s", problem.text);
    } else if (request_field(request, "from_ms") || request_field(request, "to_ms")) {
        request_refuse(request, ERROR_BAD_REQUEST,
                       "a replay file is of the whole run; a range needs a GIF or a cast");
    } else {
        replay_writer_begin(&download->replay, &loading->rebuild.timeline, &loading->label, lines);
    }
}

static void begin(Request *request, Download *download, Buffer *lines)
{
    const Loading *loading = &download->loading;
    const Payer *payer = &request->session->payer;
    download->kind = request_word(request, "format", file_kind_names, FILE_REPLAY);
    download->begun = true;
    if (download->kind == FILE_GIF)
        begin_clip(request, download);
    else
        begin_text(request, download, lines);
    if (entering_check_stored_sight(request, loading) && !request->refused &&
        run_stored_shows_more(loading->about, &payer->user))
        sightings_note(request->hub, &loading->rebuild.timeline.setup, payer);
}

static void write_lines(Request *request, Download *download, Buffer *lines)
{
    if (!(download->kind == FILE_CAST
              ? cast_writer_add(&download->cast, CAST_TICKS_PER_SLICE, lines)
              : replay_writer_add(&download->replay, REPLAY_TICKS_PER_SLICE, lines)))
        request_refuse(request, ERROR_STORAGE, RUN_IS_DAMAGED);
    download->finished = download->cast.finished || download->replay.finished;
}

/* Each piece is whole in base64, so that parts can be decoded one by one or all together. */
static void write_base64(Request *request, Download *download, Buffer *text)
{
    const Buffer *file = clipping_file(download->clipping);
    if (!file) {
        request_wait_among(request, clipping_waiters(download->clipping));
    } else if (file->size == 0) {
        request_refuse(request, ERROR_STORAGE, RUN_IS_DAMAGED);
    } else {
        uint8_t piece[GIF_BYTES_PER_SLICE / 3 * 4 + 1];
        int size = min_int(GIF_BYTES_PER_SLICE, (int)(file->size - download->gif_written));
        buffer_add(text, piece,
                   EVP_EncodeBlock(piece, (uint8_t *)file->bytes + download->gif_written, size));
        download->gif_written += size;
        download->finished = download->gif_written == file->size;
    }
}

static void write_more(Request *request, Download *download)
{
    Buffer lines = {0};
    if (!download->begun)
        begin(request, download, &lines);
    if (!request->refused)
        (download->kind == FILE_GIF ? write_base64 : write_lines)(request, download, &lines);
    size_t parts_before = download->quoted.size / PART_BYTES;
    add_quoted(download, &lines);
    Problem refusal;
    if (parts_before > 0 && download->quoted.size / PART_BYTES > parts_before &&
        !accounts_allow_growth(request->hub, &request->session->payer, &refusal))
        request_refuse(request, ERROR_LIMIT, "%s; ask for the file in parts", refusal.text);
    if (download->quoted.size > MAX_FILE_BYTES)
        request_refuse(request, ERROR_LIMIT,
                       "that run's file is larger than 16 MiB; ask for it in parts");
}

static void describe_clip(Request *request, const Download *download)
{
    const Timeline *timeline = &download->loading.rebuild.timeline;
    int64_t hz = timeline_pace_hz(timeline);
    json_add_int(request->reply, "from_ms", download->range.first * 1000LL / hz);
    json_add_int(request->reply, "to_ms", download->range.last * 1000LL / hz);
    json_add_int(request->reply, "length_ms", timeline->log.length * 1000LL / hz);
    cJSON_AddBoolToObject(request->reply, "public",
                          errand_may_show(request->hub, &download->loading));
}

static void reply_with_text(Request *request, Download *download)
{
    download->loading.rebuild.account->meter.bytes -= (int64_t)download->quoted.size;
    session_charge_reply(request->session, download->quoted.size);
    buffer_add_char(&download->quoted, '"');
    cJSON_AddRawToObject(request->reply, file_kind_names[download->kind], download->quoted.bytes);
    buffer_free(&download->quoted);
}

/* A later part goes on from where the session's last one ended. */
static bool resume_download(Request *request, int part)
{
    Session *session = request->session;
    Download *last = (Download *)session->unfinished;
    if (!last || last->next_part != part ||
        strcasecmp(last->loading.id, request_text(request, "run", "")) != 0)
        return request_refuse(request, ERROR_CONFLICT,
                              "ask for a run's parts in order, from part 0");
    request->job = session->unfinished;
    request->then = handle_download;
    session->unfinished = NULL;
    return true;
}

void handle_download(Request *request)
{
    enum { WHOLE = -1 };
    int part = request_int(request, "part", 0, INT_MAX, WHOLE);
    if (request->refused || (!request->job && part > 0 && !resume_download(request, part)))
        return;
    Download *download = (Download *)stored_runs_find(request, "run", make_download);
    if (download)
        write_more(request, download);
    if (!download || request->refused || request->state == REQUEST_WAITING)
        return;
    if (!download->finished && (part == WHOLE || download->quoted.size < PART_BYTES)) {
        request->state = REQUEST_AGAIN;
        return;
    }
    reply_with_text(request, download);
    if (download->kind == FILE_GIF)
        describe_clip(request, download);
    if (part != WHOLE)
        cJSON_AddBoolToObject(request->reply, "more", !download->finished);
    if (download->finished)
        return;
    download->next_part++;
    job_abandon(request->session->unfinished);
    request->session->unfinished = request->job;
    request->job = NULL;
}
