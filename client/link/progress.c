#include "client/link/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "common/json.h"

static void on_record(void *context, const cJSON *reply)
{
    Progress *progress = context;
    progress->record = cJSON_Duplicate(reply, true);
    progress->changed(progress);
}

static void on_rows(void *context, const cJSON *reply)
{
    Progress *progress = context;
    progress->rows = catalog_copy_list(reply, "runs");
    progress->changed(progress);
}

void progress_forget(Progress *progress, Link *link)
{
    link_forget(link, progress);
    cJSON_Delete(progress->record);
    cJSON_Delete(progress->rows);
    *progress = (Progress){.changed = progress->changed};
}

static cJSON *request_about(const char *type, const char *game, int rules)
{
    cJSON *request = protocol_message(type);
    json_add_text(request, "game", game);
    json_add_int(request, "rules", rules);
    return request;
}

cJSON *progress_request(const cJSON *game)
{
    return request_about("progress", json_text(game, "id", ""), catalog_rules(game));
}

cJSON *progress_forks_request(const char *run, int offset)
{
    cJSON *request = protocol_message("forks");
    json_add_text(request, "run", run);
    json_add_int(request, "offset", offset);
    return request;
}

static void ask_as_player(Progress *progress, Link *link, const cJSON *room)
{
    const char *game = json_text(room, "game", "");
    link_request(link, request_about("progress", game, catalog_rules(room)), on_record, progress);
    if (!progress->board)
        return;
    cJSON *request = request_about("scores", game, catalog_rules(room));
    json_add_text(request, "board", progress->board);
    cJSON_AddTrueToObject(request, "per_person");
    link_request(link, request, on_rows, progress);
}

void progress_follow(Progress *progress, Link *link, const cJSON *room, const FrameInfo *info,
                     bool playing)
{
    const char *replayed = json_text(room, "run", NULL);
    bool ranks = !(info->marks & MARKS_UNRANKED) && !json_true(room, "private");
    const char *board = playing && ranks ? board_names[protocol_board_for(info->marks)] : NULL;
    char subject[PROGRESS_SUBJECT_SIZE];
    snprintf(subject, sizeof subject, "%.40s %.70s %d %d %s", json_text(room, "room", ""),
             json_text(room, "seed", ""), playing, info->status >= STATUS_WON && playing,
             board ? board : "");
    if (strcmp(subject, progress->subject) == 0)
        return;
    /* An ending is told by `saved`. The boards are read again for the next try. */
    bool has_ended = playing && info->status >= STATUS_WON;
    if (!has_ended)
        progress_forget(progress, link);
    memcpy(progress->subject, subject, sizeof subject);
    if (has_ended || (!playing && !replayed))
        return;
    progress->board = board;
    if (info->hz == 0)
        link_request(link, protocol_message("par"), NULL, NULL);
    if (replayed)
        link_request(link, progress_forks_request(replayed, 0), on_rows, progress);
    else
        ask_as_player(progress, link, room);
}

const cJSON *progress_best(const Progress *progress)
{
    return progress->board ? json_get(json_get(progress->record, "bests"), progress->board) : NULL;
}

/* A low score grows as the game goes on, so there it is only the best that must be bettered. */
const cJSON *progress_next_to_beat(const Progress *progress, int score, bool low_wins)
{
    const cJSON *best = progress_best(progress);
    const cJSON *rows = progress->board ? progress->rows : NULL;
    const cJSON *next = NULL;
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        if (strcmp(json_text(row, "run", ""), json_text(best, "run", "?")) == 0)
            break;
        if (low_wins ? runs_score(row) > score : runs_score(row) >= max_int(1, score))
            next = row;
    }
    return next;
}

const cJSON *progress_nearest_fork(const cJSON *forks, int tick)
{
    const cJSON *nearest = NULL;
    const cJSON *row;
    cJSON_ArrayForEach (row, forks)
        if (!nearest || abs(runs_parent_tick(row) - tick) < abs(runs_parent_tick(nearest) - tick))
            nearest = row;
    return nearest;
}

void progress_add_next_day(Buffer *out, const cJSON *record)
{
    enum { DAY_SECONDS = 24 * 60 * 60 };
    time_t next =
        (time_t)json_int64(record, "next_day", (time(NULL) / DAY_SECONDS + 1) * DAY_SECONDS);
    struct tm parts;
    if (localtime_r(&next, &parts))
        buffer_printf(out, "%02d:%02d", parts.tm_hour, parts.tm_min);
}
