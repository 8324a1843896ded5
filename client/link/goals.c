#include "client/link/goals.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "common/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void on_record(void *context, const cJSON *reply)
{
    Goals *goals = context;
    goals->record = cJSON_Duplicate(reply, true);
    goals->changed(goals);
}

static void on_rows(void *context, const cJSON *reply)
{
    Goals *goals = context;
    goals->rows = catalog_copy_list(reply, "runs");
    goals->changed(goals);
}

void goals_forget(Goals *goals, Link *link)
{
    link_forget(link, goals);
    cJSON_Delete(goals->record);
    cJSON_Delete(goals->rows);
    *goals = (Goals){.changed = goals->changed};
}

static cJSON *request_about(const char *type, const char *game, int rules)
{
    cJSON *request = protocol_message(type);
    json_add_text(request, "game", game);
    json_add_int(request, "rules", rules);
    return request;
}

static cJSON *progress_request(const char *game, int rules, const char *day)
{
    cJSON *request = request_about("progress", game, rules);
    json_add_text(request, "day", day ? day : runs_today((char[DAY_SIZE]){0}));
    return request;
}

cJSON *goals_progress_request(const cJSON *game)
{
    return progress_request(json_text(game, "id", ""), catalog_rules(game), NULL);
}

cJSON *goals_forks_request(const char *run, int offset)
{
    cJSON *request = protocol_message("forks");
    json_add_text(request, "run", run);
    json_add_int(request, "offset", offset);
    return request;
}

static void ask_as_player(Goals *goals, Link *link, const cJSON *room)
{
    const char *game = json_text(room, "game", "");
    const char *day = json_text(room, "day", NULL);
    link_request(link, progress_request(game, catalog_rules(room), day), on_record, goals);
    if (!goals->board)
        return;
    cJSON *request = request_about("scores", game, catalog_rules(room));
    json_add_text(request, "board", goals->board);
    if (day && goals->board == board_names[BOARD_DAILY])
        json_add_text(request, "day", day);
    cJSON_AddTrueToObject(request, "per_person");
    link_request(link, request, on_rows, goals);
}

void goals_follow(Goals *goals, Link *link, const cJSON *room, const FrameInfo *info, bool playing)
{
    const char *replayed = json_text(room, "run", NULL);
    const char *board = playing && info->board != NO_BOARD ? board_names[info->board] : NULL;
    bool has_ended = playing && frame_is_over(info);
    char subject[GOALS_SUBJECT_SIZE];
    snprintf(subject, sizeof subject, "%.40s %.70s %d %d %s", json_text(room, "room", ""),
             json_text(room, "seed", ""), playing, has_ended, board ? board : "");
    if (strcmp(subject, goals->subject) == 0)
        return;
    /* An ending is told by `saved`. The boards are read again for the next try. */
    if (!has_ended)
        goals_forget(goals, link);
    memcpy(goals->subject, subject, sizeof subject);
    if (has_ended || (!playing && !replayed))
        return;
    goals->board = board;
    if (info->hz == 0)
        link_request(link, protocol_message("par"), NULL, NULL);
    if (replayed)
        link_request(link, goals_forks_request(replayed, 0), on_rows, goals);
    else
        ask_as_player(goals, link, room);
}

const cJSON *goals_best(const Goals *goals)
{
    return goals->board ? json_get(json_get(goals->record, "bests"), goals->board) : NULL;
}

/* A low score grows as the game goes on, so there it is only the best that must be bettered. */
const cJSON *goals_next_to_beat(const Goals *goals, int score, bool low_wins)
{
    const cJSON *best = goals_best(goals);
    const cJSON *rows = goals->board ? goals->rows : NULL;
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

const cJSON *goals_nearest_fork(const cJSON *forks, int tick)
{
    const cJSON *nearest = NULL;
    const cJSON *row;
    cJSON_ArrayForEach (row, forks)
        if (!nearest || abs(runs_parent_tick(row) - tick) < abs(runs_parent_tick(nearest) - tick))
            nearest = row;
    return nearest;
}
