#include "client/screens/party_view.h"

#include "client/link/catalog.h"
#include "client/screens/cup_parts.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum { FIGURE_SIZE = 32, MOST_STANDINGS = 8 };

static void draw_name(const ClientState *client, Area row, const char *name, const char *figure)
{
    int end = area_text_right(row, 0, theme_strong, figure);
    Pen pen = strcmp(name, client->name) == 0 ? theme_good : theme_plain;
    area_text(area_part(row, 0, 0, end - (figure[0] != '\0'), 1), 1, 0, pen, name);
}

/* Each of these returns the row after its last. */
static int draw_players(const ClientState *client, Area area, int y)
{
    const cJSON *match = client_state_match(client);
    const cJSON *seats = catalog_list(client->room, "seats");
    const cJSON *seat;
    area_printf(area, 0, y++, theme_faint, "Round %d", json_int(match, "round", 1));
    cJSON_ArrayForEach (seat, seats) {
        const char *name = json_text(seat, "name", NULL);
        char wins[FIGURE_SIZE] = "";
        if (name)
            snprintf(wins, sizeof wins, "%s%d", json_get(seat, "away") ? "away " : "",
                     json_int(json_get(match, "wins"), name, 0));
        draw_name(client, area_row(area, y++), name ? name : "autopilot", wins);
    }
    return y;
}

static int draw_names(const ClientState *client, Area area, int y, const char *heading,
                      const char *field)
{
    Buffer text = {0};
    catalog_add_list(&text, client->room, field, ", ");
    if (text.size) {
        area_text(area, 0, y, theme_faint, heading);
        y = area_paragraph(area, 1, y + 1, theme_plain, buffer_text(&text));
    }
    buffer_free(&text);
    return y;
}

static int draw_standings(const ClientState *client, Area area, int y)
{
    const cJSON *standings = catalog_list(client->room, "standings");
    const cJSON *standing = cJSON_GetArrayItem(standings, 0);
    if (standing)
        area_text(area, 0, y++, theme_faint, "Tonight");
    for (int i = 0; standing && i < MOST_STANDINGS; i++, standing = standing->next) {
        char figure[FIGURE_SIZE];
        int matches = json_int(standing, "matches", 0);
        int rounds = json_int(standing, "rounds", 0);
        if (matches)
            snprintf(figure, sizeof figure, "★%d %2d", matches, rounds);
        else
            snprintf(figure, sizeof figure, "%d", rounds);
        draw_name(client, area_row(area, y++), json_text(standing, "name", "?"), figure);
    }
    return y;
}

static int draw_all(const ClientState *client, Area inside)
{
    int y = draw_players(client, inside, 0);
    y = draw_names(client, inside, y, "In line", "queue");
    y = draw_standings(client, inside, y);
    return draw_names(client, inside, y, "Watching", "audience");
}

static const cJSON *best_scores(const ClientState *client)
{
    const cJSON *earlier = catalog_list(client->show.director, "earlier_best");
    return earlier ? earlier : catalog_list(client->show.director, "best");
}

static const char *best_scores_title(const ClientState *client)
{
    return json_get(client->show.director, "earlier_best") ? "Best, earlier rules" : "Best scores";
}

static void draw_best_scores(const ClientState *client, Area inside)
{
    int y = 0;
    for (const cJSON *row = json_first(best_scores(client)); row; row = row->next) {
        char score[FIGURE_SIZE];
        snprintf(score, sizeof score, "%d", json_int(row, "score", 0));
        draw_name(client, area_row(inside, y++), json_text(row, "name", "?"), score);
    }
}

int party_view_rows(const ClientState *client, Area area)
{
    if (client_state_cup(client))
        return cup_parts_table_rows(client, cup_parts_table_of_stage(client));
    if (!client_state_match(client))
        return json_first(best_scores(client))
                   ? cJSON_GetArraySize(best_scores(client)) + BORDER_ROWS
                   : 0;
    return draw_all(client, area_part(area, 0, 0, area.width - BORDER_COLUMNS, 0)) + BORDER_ROWS;
}

void party_view_draw(const ClientState *client, Area area)
{
    if (client_state_cup(client))
        cup_parts_draw_table(client, cup_parts_table_of_stage(client), area);
    else if (!client_state_match(client))
        draw_best_scores(client, widget_panel(area, theme_faint, best_scores_title(client)));
    else
        draw_all(client, widget_panel(area, theme_faint, "People"));
}
