#include "client/screens/status_line.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"
#include <stdlib.h>

#define SEPARATOR " · "

static void add_votes(Buffer *out, const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    const VoteCount *tally = &(info->vote_seconds ? info->running_votes.seats
                                                  : info->votes.seats)[max_int(0, client->seat)];
    if (info->vote_seconds)
        buffer_printf(out, "%d s left: ", info->vote_seconds);
    buffer_add_text(out, "votes");
    for (int i = 0; i < MAX_VOTED_KEYS && tally->keys[i].count > 0; i++)
        buffer_printf(out, " %s %d", widget_key_symbol(tally->keys[i].key), tally->keys[i].count);
    buffer_add_text(out, tally->keys[0].count > 0 ? "  " : " -  ");
}

enum { RIVAL_COLUMNS = 10 };

static void add_rival(Buffer *out, const char *what, const char *name, int score)
{
    const char *end = name;
    for (int columns = 0; *end && columns < RIVAL_COLUMNS;)
        columns += utf8_next_character(&end);
    buffer_printf(out, "%s %.*s %d" SEPARATOR, what, (int)(end - name), name, score);
}

/* Of those who played a stored run; or NULL. */
static const char *first_name(const cJSON *run)
{
    return cJSON_GetStringValue(json_first(json_get(run, "names")));
}

/* A replay tells of a branch for the two seconds on either side of it. */
static void add_branch(Buffer *out, const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    const cJSON *fork = goals_nearest_fork(client->goals.rows, info->tick);
    const char *name = first_name(fork);
    if (fork && abs(runs_parent_tick(fork) - info->tick) <= 2 * max_int(1, info->hz))
        add_rival(out, "taken over here:", name ? name : "autopilot", runs_score(fork));
}

/* The row fits this many scores. With more seats it shows only ours, and the board has the rest. */
enum { MOST_SCORES = 4 };

/* A party's watcher has no other place for its tally on a small screen. */
static void add_wins(Buffer *out, const ClientState *client)
{
    const cJSON *seats = catalog_list(client->room, "seats");
    const cJSON *wins = json_get(client_state_match(client), "wins");
    if (client->role != ROLE_WATCH || !wins || !wins->child ||
        cJSON_GetArraySize(seats) > MOST_SCORES)
        return;
    for (const cJSON *seat = json_first(seats); seat; seat = seat->next)
        buffer_printf(out, "%s%d", seat == seats->child ? "wins " : ":",
                      json_int(wins, json_text(seat, "name", ""), 0));
    buffer_add_text(out, SEPARATOR);
}

/* What there is to measure the score against. */
static void add_goals(Buffer *out, const ClientState *client)
{
    const FrameInfo *info = &client->frame.info;
    const cJSON *best = goals_best(&client->goals);
    bool low_wins = catalog_low_score_wins(client_state_game(client));
    const cJSON *next = goals_next_to_beat(&client->goals, info->scores[0], low_wins);
    const char *name = first_name(next);
    if (client_state_in_replay(client))
        add_branch(out, client);
    add_wins(out, client);
    if (info->ghost[0])
        add_rival(out, "ghost", info->ghost, info->ghost_score);
    if (json_int(best, "score", 0) > 0 && !client_state_game_over(client))
        buffer_printf(out, "best %d" SEPARATOR, json_int(best, "score", 0));
    if (name && !client_state_game_over(client))
        add_rival(out, "beat", name, runs_score(next));
    if (info->par > 0)
        buffer_printf(out, "par %d" SEPARATOR, info->par);
    if (info->hz == 0 && (info->played_ms > 0 || (info->par > 0 && client->role == ROLE_PLAY))) {
        runs_add_clock(out, client_state_played_ms(client) / 1000);
        buffer_add_text(out, SEPARATOR);
    }
}

/* Marks, lag, votes, goals and scores. Returns the column at which they start. */
static int draw_figures(const ClientState *client, Area row)
{
    const FrameInfo *info = &client->frame.info;
    Buffer text = {0};
    for (int seat = 0; seat < info->seats; seat++)
        if (info->seats <= MOST_SCORES || seat == client->seat)
            buffer_printf(&text, "%s%d", text.size ? " : " : "score ", info->scores[seat]);
    row.width = area_text_right(row, 0, theme_strong, buffer_text(&text));
    buffer_truncate(&text, 0);
    add_goals(&text, client);
    if (utf8_columns(buffer_text(&text)) <= row.width * 2 / 3)
        row.width = area_text_right(row, 0, theme_faint, buffer_text(&text));
    buffer_truncate(&text, 0);
    if (info->votes.seat_count)
        add_votes(&text, client);
    row.width = area_text_right(row, 0, theme_warning, buffer_text(&text));
    buffer_truncate(&text, 0);
    if (lag_poor_ms(&client->lag))
        buffer_printf(&text, "lag %d ms  ", lag_poor_ms(&client->lag));
    row.width = area_text_right(row, 0, theme_error, buffer_text(&text));
    /* Of a party's, a final's or a race's marks, only these two are news. */
    bool is_custom = (client_state_match(client) && info->seats > 1) || client_state_cup(client) ||
                     info->ghost[0];
    unsigned marks = is_custom ? info->marks & (MARK_REWOUND | MARK_SLOWED) : info->marks;
    for (int mark = 0; mark_names[mark]; mark++) {
        buffer_truncate(&text, 0);
        if (marks >> mark & 1)
            buffer_printf(&text, "%s ", mark_names[mark]);
        Pen pen = 1 << mark == MARK_REWOUND ? theme_warning : theme_faint;
        row.width = area_text_right(row, 0, pen, buffer_text(&text));
    }
    buffer_free(&text);
    return row.width;
}

static int draw_part(Area row, int x, Pen pen, const char *text)
{
    return area_text(row, area_text(row, x, 0, theme_faint, SEPARATOR), 0, pen, text);
}

/* A private room's name is the way in, so it stays off a screen that others may see. */
static const char *room_label(const ClientState *client)
{
    if (client_state_in_replay(client))
        return "replay";
    return json_true(client->room, "private") ? "private" : client_state_room_name(client);
}

/* Returns the column after it. */
static int draw_company(const ClientState *client, Area row)
{
    int x = area_text(row, 0, 0, theme_accent, room_label(client));
    Buffer players = {0};
    catalog_add_players(&players, client->room);
    x = draw_part(row, x, theme_plain, buffer_text(&players));
    buffer_free(&players);
    int watchers = json_int(client->room, "watchers", 0);
    if (watchers > (client_state_in_replay(client) ? 1 : 0))
        x = area_printf(row, x, 0, theme_faint, " · %d watching", watchers);
    return min_int(x, row.width);
}

/* When the row is full, the names give way to our own role. */
void status_line_draw(const ClientState *client, Area row)
{
    bool playing = client->role == ROLE_PLAY;
    Buffer role = {0};
    if (client->place > 1)
        buffer_printf(&role, "you are number %d in line", client->place);
    else if (client->place)
        buffer_add_text(&role, "you are next in line");
    else
        buffer_add_text(&role, playing ? "you play" : "you watch");
    if (playing && client->frame.info.seats > 1)
        buffer_printf(&role, " seat %d", client->seat + 1);
    row = area_part(row, 0, 0, draw_figures(client, row) - 1, 1);
    int spare = max_int(0, row.width - utf8_columns(SEPARATOR) - (int)role.size);
    int x = draw_company(client, area_part(row, 0, 0, spare, 1));
    draw_part(row, x, playing ? theme_good : theme_plain, buffer_text(&role));
    buffer_free(&role);
}
