#include "client/link/runs.h"

#include "client/link/catalog.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_LISTED_RUNS = 100000, TIME_SIZE = 32 };

const char *runs_today(char day[DAY_SIZE])
{
    struct tm parts;
    localtime_r(&(time_t){time(NULL)}, &parts);
    strftime(day, DAY_SIZE, "%Y-%m-%d", &parts);
    return day;
}

void runs_ask_for_daily(cJSON *request)
{
    cJSON_AddTrueToObject(request, "daily");
    cJSON_AddTrueToObject(request, "continue");
    json_add_text(request, "day", runs_today((char[DAY_SIZE]){0}));
}

cJSON *runs_board_request(const cJSON *game, const char *board, const char *day, bool per_person)
{
    cJSON *request = protocol_message("scores");
    catalog_name_game(request, game);
    cJSON_AddBoolToObject(request, "per_person", per_person);
    if (board)
        json_add_text(request, "board", board);
    if (board && strcmp(board, board_names[BOARD_DAILY]) == 0)
        json_add_text(request, "day", day ? day : runs_today((char[DAY_SIZE]){0}));
    return request;
}

cJSON *runs_boards_request(const cJSON *game, const cJSON *wanted)
{
    static const char *const fields[] = {"board", "rules", "day", "run", "nearest"};
    cJSON *request = protocol_message("boards");
    json_add_text(request, "game", json_text(game, "id", ""));
    json_add_text(request, "today", runs_today((char[DAY_SIZE]){0}));
    for (int i = 0; i < COUNT_OF(fields); i++)
        if (json_get(wanted, fields[i]))
            cJSON_AddItemToObject(request, fields[i],
                                  cJSON_Duplicate(json_get(wanted, fields[i]), false));
    return request;
}

cJSON *runs_page_request(const cJSON *game, int offset)
{
    cJSON *request = protocol_message("runs");
    if (game)
        json_add_text(request, "game", json_text(game, "id", ""));
    json_add_int(request, "offset", offset);
    return request;
}

cJSON *runs_rounds_request(int offset)
{
    cJSON *request = protocol_message("rounds");
    json_add_int(request, "offset", offset);
    return request;
}

bool runs_take_page(cJSON *runs, const cJSON *reply)
{
    const cJSON *page = catalog_list(reply, json_get(reply, "rounds") ? "rounds" : "runs");
    const cJSON *run;
    cJSON_ArrayForEach (run, page)
        cJSON_AddItemToArray(runs, cJSON_Duplicate(run, true));
    return cJSON_GetArraySize(page) > 0 &&
           cJSON_GetArraySize(runs) < min_int(json_int(reply, "total", 0), MAX_LISTED_RUNS);
}

const cJSON *runs_unfinished(const cJSON *reply)
{
    const cJSON *waiting = json_get(reply, "waiting");
    return waiting ? waiting : json_get(reply, "stored");
}

int runs_score(const cJSON *run)
{
    int64_t score = 0;
    json_to_int(cJSON_GetArrayItem(catalog_list(run, "scores"), 0), INT32_MIN, INT32_MAX, &score);
    return (int)score;
}

int runs_parent_tick(const cJSON *run)
{
    return clamp_int(json_int(run, "parent_tick", 0), 0, MAX_RUN_TICKS);
}

void runs_add_clock(Buffer *out, int seconds)
{
    buffer_printf(out, "%d:%02d", seconds / 60, seconds % 60);
}

void runs_add_moment(Buffer *out, int tick, int hz)
{
    if (hz > 0)
        runs_add_clock(out, tick / hz);
    else
        buffer_printf(out, "move %d", tick);
}

void runs_add_length(Buffer *out, const cJSON *run)
{
    int length = json_int(run, "length", 0);
    int hz = json_int(run, "hz", 0);
    if (hz > 0) {
        runs_add_clock(out, length / hz);
        return;
    }
    buffer_printf(out, "%d %s", length, length == 1 ? "move" : "moves");
    if (json_int(run, "seconds", 0) > 0) {
        buffer_add_text(out, " in ");
        runs_add_clock(out, json_int(run, "seconds", 0));
    }
    if (json_int(run, "par", 0) > 0)
        buffer_printf(out, " (par %d)", json_int(run, "par", 0));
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
    catalog_add_list(out, run, "marks", ",");
}

bool runs_is_unfinished(const cJSON *run)
{
    return strcmp(json_text(run, "status", ""), "playing") == 0;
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
    else if (board && json_int(best, "score", 1) == 0)
        buffer_printf(out, "saved on the %s board", board);
    else if (board && rank > 0 && strcmp(json_text(best, "run", run), run) != 0)
        buffer_printf(out, "your best is still rank %d", rank);
    else if (board && rank > 0)
        buffer_printf(out, "rank %d on the %s board", rank, board);
    else
        buffer_add_text(out, "saved, without a rank");
}

static long long distance(int64_t from, int to)
{
    return llabs((long long)from - to);
}

void runs_add_goal(Buffer *out, const cJSON *saved, int64_t score)
{
    const cJSON *best = json_get(saved, "best");
    const cJSON *next = json_get(saved, "next");
    if (json_int(best, "score", 0) == 0)
        return;
    if (strcmp(json_text(best, "run", ""), json_text(saved, "run", "")) != 0)
        buffer_printf(out, "your best is %d", json_int(best, "score", 0));
    else if (json_int(saved, "previous_best", 0))
        buffer_printf(out, "a personal best, by %lld!",
                      distance(score, json_int(saved, "previous_best", 0)));
    else if (json_int(saved, "earlier_best", 0))
        buffer_add_text(out, "your best under these rules");
    else
        buffer_add_text(out, "a personal best!");
    if (!next)
        return;
    long long gap = distance(score, json_int(next, "score", 0));
    if (gap)
        buffer_printf(out, " · %lld behind ", gap);
    else
        buffer_add_text(out, " · level with ");
    buffer_printf(out, "%s at rank %d", json_text(next, "name", "?"), json_int(next, "rank", 0));
}
