#include "client/link/runs.h"

#include "client/link/catalog.h"

#include <string.h>
#include <time.h>

enum { MAX_LISTED_RUNS = 100000, TIME_SIZE = 32 };

cJSON *runs_board_request(const cJSON *game, const char *board, const char *day, bool per_person)
{
    cJSON *request = protocol_message("scores");
    catalog_name_game(request, game);
    cJSON_AddBoolToObject(request, "per_person", per_person);
    if (board)
        json_add_text(request, "board", board);
    if (day)
        json_add_text(request, "day", day);
    return request;
}

cJSON *runs_page_request(int offset)
{
    cJSON *request = protocol_message("runs");
    json_add_int(request, "offset", offset);
    return request;
}

bool runs_take_page(cJSON *runs, const cJSON *reply)
{
    const cJSON *page = catalog_list(reply, "runs");
    const cJSON *run;
    cJSON_ArrayForEach (run, page)
        cJSON_AddItemToArray(runs, cJSON_Duplicate(run, true));
    return cJSON_GetArraySize(page) > 0 &&
           cJSON_GetArraySize(runs) < min_int(json_int(reply, "total", 0), MAX_LISTED_RUNS);
}

void runs_add_length(Buffer *out, const cJSON *run)
{
    int length = json_int(run, "length", 0);
    int hz = json_int(run, "hz", 0);
    if (hz > 0)
        buffer_printf(out, "%d:%02d", length / hz / 60, length / hz % 60);
    else
        buffer_printf(out, "%d %s", length, length == 1 ? "move" : "moves");
}

void runs_add_time(Buffer *out, const cJSON *run)
{
    time_t when = (time_t)json_int64(run, "time", 0);
    struct tm parts;
    char text[TIME_SIZE];
    if (when > 0 && localtime_r(&when, &parts) &&
        strftime(text, sizeof text, "%Y-%m-%d %H:%M", &parts))
        buffer_add_text(out, text);
}

void runs_add_marks(Buffer *out, const cJSON *run)
{
    const cJSON *marks = catalog_list(run, "marks");
    const cJSON *mark;
    cJSON_ArrayForEach (mark, marks) {
        buffer_add_text(out, mark == marks->child ? "" : ",");
        catalog_add_value(out, mark);
    }
}

void runs_add_outcome(Buffer *out, const cJSON *saved)
{
    const char *board = json_text(saved, "board", NULL);
    const char *run = json_text(saved, "run", NULL);
    const cJSON *best = json_get(saved, "best");
    int rank = json_int(best ? best : saved, "rank", 0);
    if (!run)
        buffer_printf(out, "this run wasn't saved: %s",
                      json_text(saved, "error", "no reason given"));
    else if (board && rank > 0 && strcmp(json_text(best, "run", run), run) != 0)
        buffer_printf(out, "your best is still rank %d", rank);
    else if (board && rank > 0)
        buffer_printf(out, "rank %d on the %s board", rank, board);
    else
        buffer_add_text(out, "saved, without a rank");
}
