#include "client/screens/cup_parts.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <string.h>

enum { HURRY_SECONDS = 10, PLACE_COLUMNS = 3, LEAST_COLUMNS_FOR_GAIN = 30 };

/* It empties as the round's time runs out. */
static void draw_fuse(const ClientState *client, Area track, Pen pen)
{
    int seconds = clamp_int(json_int(client_state_cup(client), "seconds", 1), 1, MAX_CUP_SECONDS);
    int left = clamp_int(client->frame.info.seconds_left, 0, seconds);
    area_fill(track, U'─', theme_faint);
    if (client_state_cup_is_on(client))
        area_fill(area_part(track, 0, 0, (track.width * left + seconds - 1) / seconds, 1), U'━',
                  pen);
}

static void add_time(Buffer *out, const ClientState *client)
{
    int seconds = client->frame.info.seconds_left;
    if (client_state_cup_is_on(client)) {
        runs_add_clock(out, seconds);
        buffer_add_text(out, " left");
    } else if (json_true(client_state_cup(client), "held")) {
        buffer_add_text(out, "held");
    } else if (client_state_cup_is(client, CUP_BREAK) && seconds > 0) {
        buffer_printf(out, "next in %2d s", seconds);
    }
}

void cup_parts_draw_clock(const ClientState *client, Area row)
{
    bool is_on = client_state_cup_is_on(client);
    bool hurries = is_on && client->frame.info.seconds_left <= HURRY_SECONDS;
    Buffer time = {0};
    add_time(&time, client);
    row.width = area_text_right(row, 0, hurries ? theme_error : theme_strong, buffer_text(&time));
    row = area_part(row, 0, 0, row.width - (time.size > 0), 1);
    buffer_free(&time);
    int x = area_text(row, 0, 0, theme_accent, json_text(client_state_cup(client), "title", ""));
    if (is_on)
        x = area_printf(row, x, 0, theme_plain, " · %s", catalog_title(client_state_game(client)));
    draw_fuse(client, area_part(row, x + 1, 0, row.width, 1), hurries ? theme_error : theme_accent);
}

bool cup_parts_is_own(const ClientState *client, const cJSON *row)
{
    return strcmp(json_text(row, "person", "?"), client->reconnect.identity.person) == 0;
}

Pen cup_parts_pen(const ClientState *client, const cJSON *row)
{
    bool is_shown = client_state_cup_is(client, CUP_ROUND) &&
                    strcmp(json_text(row, "person", "?"), client->frame.info.showing) == 0;
    return cup_parts_is_own(client, row) ? theme_good
           : is_shown                    ? theme_accent
           : json_true(row, "away")      ? theme_faint
                                         : theme_plain;
}

static const cJSON *rows_of(const ClientState *client, CupTable table)
{
    return catalog_list(client_state_cup(client), table == TABLE_RESULTS ? "results" : "leaders");
}

CupTable cup_parts_table_of_stage(const ClientState *client)
{
    bool is_of_round =
        client_state_cup_is(client, CUP_ROUND) || client_state_cup_is(client, CUP_BREAK);
    return is_of_round ? TABLE_RESULTS : TABLE_LEADERS;
}

static void add_figure(Buffer *out, CupTable table, const cJSON *entry)
{
    if (table == TABLE_RESULTS)
        buffer_printf(out, " %s", json_text(entry, "result", "-"));
    else
        buffer_printf(out, " %d", json_int(entry, "points", 0));
}

void cup_parts_draw_places(const ClientState *client, Area row)
{
    enum { GAP = 2, MOST_NAME_COLUMNS = 12 };
    CupTable table = cup_parts_table_of_stage(client);
    Buffer figure = {0};
    int x = 0;
    for (const cJSON *entry = json_first(rows_of(client, table)); entry; entry = entry->next) {
        const char *name = json_text(entry, "name", "?");
        int columns = min_int(utf8_columns(name), MOST_NAME_COLUMNS);
        buffer_truncate(&figure, 0);
        add_figure(&figure, table, entry);
        if (x + PLACE_COLUMNS + 1 + columns + (int)figure.size > row.width)
            break;
        x = area_printf(row, x, 0, theme_faint, "%d. ", json_int(entry, "place", 0));
        area_text(area_part(row, x, 0, columns, 1), 0, 0, cup_parts_pen(client, entry), name);
        x = area_text(row, x + columns, 0, theme_strong, figure.bytes) + GAP;
    }
    buffer_free(&figure);
}

static void draw_watched(const ClientState *client, Area row)
{
    const FrameInfo *info = &client->frame.info;
    int x = area_text(row, 0, 0, theme_faint, "watching ");
    x = area_text(area_part(row, 0, 0, row.width / 3, 1), x, 0, theme_accent, info->showing_name);
    int place = json_int(catalog_find(rows_of(client, TABLE_RESULTS), "person", info->showing),
                         "place", info->place);
    x = area_printf(row, x, 0, theme_faint, ", no. %d │ ", place);
    cup_parts_draw_places(client, area_part(row, x, 0, row.width, 1));
}

void cup_parts_draw_standing(const ClientState *client, Area row)
{
    const FrameInfo *info = &client->frame.info;
    Buffer text = {0};
    if (client->role == ROLE_PLAY)
        buffer_printf(&text, " score %d", info->scores[0]);
    row.width = area_text_right(row, 0, theme_strong, buffer_text(&text));
    buffer_truncate(&text, 0);
    if (lag_poor_ms(&client->lag))
        buffer_printf(&text, " lag %d ms ", lag_poor_ms(&client->lag));
    row.width = area_text_right(row, 0, theme_error, buffer_text(&text));
    buffer_free(&text);
    if (client->role == ROLE_WATCH)
        draw_watched(client, row);
    else
        area_text(row, 0, 0, info->place == 1 ? theme_good : theme_plain, info->standing);
}

int cup_parts_table_rows(const ClientState *client, CupTable table)
{
    return max_int(1, cJSON_GetArraySize(rows_of(client, table))) + BORDER_ROWS;
}

static void draw_row(const ClientState *client, CupTable table, const cJSON *entry, Area row)
{
    Buffer text = {0};
    if (table == TABLE_RESULTS && !client_state_cup_is_on(client) &&
        row.width >= LEAST_COLUMNS_FOR_GAIN) {
        buffer_printf(&text, " %+4d", json_int(entry, "gained", 0));
        row.width = area_text_right(row, 0, theme_faint, text.bytes);
        buffer_truncate(&text, 0);
    }
    add_figure(&text, table, entry);
    row.width = area_text_right(row, 0, theme_strong, text.bytes);
    buffer_free(&text);
    area_printf(row, 0, 0, theme_faint, "%2d", json_int(entry, "place", 0));
    area_text(row, PLACE_COLUMNS, 0, cup_parts_pen(client, entry), json_text(entry, "name", "?"));
}

void cup_parts_draw_table(const ClientState *client, CupTable table, Area area)
{
    const char *title = table == TABLE_LEADERS ? "Points" : "This round";
    Area inside = widget_panel(area, theme_faint, title);
    const cJSON *entry = json_first(rows_of(client, table));
    for (int y = 0; entry && y < inside.height; y++, entry = entry->next)
        draw_row(client, table, entry, area_row(inside, y));
}
