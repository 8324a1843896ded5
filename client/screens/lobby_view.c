/* The sign on top, the games and the rooms on the left, and a window on the chosen one. */
#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/board.h"
#include "client/screens/lobby.h"
#include "client/screens/title.h"
#include "client/screens/widgets.h"

#include <stdio.h>

enum {
    MAX_WIDTH = PAGE_COLUMNS,
    MAX_BODY_ROWS = 27,
    NARROW_LISTS = 26,
    WIDE_LISTS = 40,
    LEAST_WIDTH_FOR_WINDOW = 60,
    LEAST_ROWS_FOR_BOTH_LISTS = 12,
    ABOUT_ROWS = 3,
    TWINKLES_A_SECOND = 4,
};

static void draw_title(const ClientState *client, Area area)
{
    const FrameInfo *info = &client->frame.info;
    char server[SERVER_TEXT_SIZE];
    char caption[NAME_SIZE + 2 * ADDRESS_TEXT_SIZE];
    snprintf(caption, sizeof caption, "playing as %s on %s", client->name,
             client->reconnect.target.local
                 ? "this machine"
                 : target_format_server(&client->reconnect.target, server));
    title_draw(area, caption, info->tick / max_int(1, info->hz / TWINKLES_A_SECOND));
}

static void draw_room(Area row, const cJSON *room, bool selected)
{
    Pen pen = widget_row(row, selected);
    bool demo = catalog_is_demo(room);
    Area name = area_part(row, 0, 0, demo ? row.width : row.width * 2 / 3, 1);
    int x =
        area_text(name, 2, 0, demo && !selected ? theme_faint : pen, json_text(room, "room", "?"));
    if (demo)
        return;
    Buffer players = {0};
    catalog_add_players(&players, room);
    Pen theirs =
        catalog_count_players(room) > 0 && !json_true(room, "deserted") ? theme_good : theme_faint;
    area_text_right(area_part(row, x + 1, 0, row.width - x - 2, 1), 0, selected ? pen : theirs,
                    buffer_text(&players));
    buffer_free(&players);
}

static void draw_list(Lobby *lobby, List list, Area area)
{
    char title[32] = "Games";
    if (list == LIST_ROOMS)
        snprintf(title, sizeof title, lobby->total > 0 ? "Rooms (%d)" : "Rooms", lobby->total);
    bool active = lobby->list == list;
    Area inside = widget_panel(area, active ? theme_accent : theme_faint, title);
    const cJSON *all = lobby_entries(lobby, list);
    int count = cJSON_GetArraySize(all);
    int first = widget_scroll(&lobby->first[list], lobby->selected[list], count, inside.height);
    widget_scrollbar(inside, first, count);
    const cJSON *entry = cJSON_GetArrayItem(all, first);
    for (int y = 0; entry && y < inside.height; y++, entry = entry->next) {
        Area row = area_row(inside, y);
        (list == LIST_GAMES ? widget_game
                            : draw_room)(row, entry, active && first + y == lobby->selected[list]);
        screen_hotspot(&lobby->screen, row,
                       list == LIST_GAMES ? lobby_click_game : lobby_click_room, first + y);
    }
    if (list == LIST_ROOMS && all && count == 0)
        area_text_centred(inside, (inside.height - 1) / 2, theme_faint, "No rooms yet.");
}

/* Returns what is left of the area. */
static Area draw_unfinished(Lobby *lobby, Area area)
{
    enum { ROWS = 3 };
    const cJSON *game = cJSON_GetArrayItem(lobby->unfinished, 0);
    if (!game)
        return area;
    bool active = lobby->list == LIST_UNFINISHED;
    Area row = widget_panel(area_part(area, 0, 0, area.width, ROWS),
                            active ? theme_accent : theme_faint, "Continue");
    Pen pen = widget_row(row, active);
    Buffer score = {0};
    if (!catalog_cup(game))
        buffer_printf(&score, "%d ", runs_score(game));
    int x = area_text_right(row, 0, active ? pen : theme_faint, buffer_text(&score));
    buffer_free(&score);
    area_text(area_part(row, 0, 0, x - 1, 1), 2, 0, pen,
              catalog_cup(game) ? "Your cup"
                                : catalog_title(catalog_find(lobby->screen.client->games, "id",
                                                             json_text(game, "game", ""))));
    screen_hotspot(&lobby->screen, row, lobby_click_unfinished, 0);
    return area_part(area, 0, ROWS, area.width, area.height);
}

static void draw_lists(Lobby *lobby, Area area)
{
    area = draw_unfinished(lobby, area);
    if (area.height < LEAST_ROWS_FOR_BOTH_LISTS) {
        draw_list(lobby, lobby->list == LIST_ROOMS ? LIST_ROOMS : LIST_GAMES, area);
        return;
    }
    int games = cJSON_GetArraySize(lobby_entries(lobby, LIST_GAMES));
    int rows = min_int(games + 2, area.height * 3 / 5);
    draw_list(lobby, LIST_GAMES, area_part(area, 0, 0, area.width, rows));
    draw_list(lobby, LIST_ROOMS, area_part(area, 0, rows, area.width, area.height));
}

static void add_about_room(Buffer *text, const cJSON *room)
{
    catalog_add_players(text, room);
    buffer_add_text(text, " · ");
    catalog_add_status(text, room);
    if (!catalog_cup(room)) {
        buffer_add_text(text, " · score ");
        catalog_add_scores(text, room);
    }
    if (json_int(room, "watchers", 0) > 0)
        buffer_printf(text, " · %d watching", json_int(room, "watchers", 0));
    int control = protocol_find_word(control_names, json_text(room, "control", NULL));
    if (catalog_is_demo(room))
        buffer_add_text(
            text, "\nA demonstration. Watch it, and press f to take over a copy at any moment.");
    else if (catalog_cup(room))
        buffer_add_text(
            text, "\nEveryone plays at once, each on their own board. Latecomers are welcome.");
    else if (json_text(room, "day", NULL) && cJSON_GetArraySize(catalog_list(room, "seats")) == 1)
        buffer_add_text(text, "\nA daily challenge, which only its player steers.");
    else if (control >= 0)
        buffer_printf(text, "\nControl is %s: %s.", control_names[control],
                      widget_control_help(control));
}

static void add_about_unfinished(Buffer *text, const cJSON *game)
{
    if (catalog_cup(game)) {
        buffer_printf(text, "Your place and your points wait in %s: %s.",
                      json_text(game, "room", "?"), json_text(catalog_cup(game), "title", ""));
        return;
    }
    buffer_add_text(text, "Your game waits where you left it, at score ");
    catalog_add_scores(text, game);
    if (json_get(game, "time")) {
        buffer_add_text(text, ", since ");
        runs_add_time(text, game);
    }
    buffer_add_text(text, ". It opens paused.");
}

static void draw_preview(Lobby *lobby, Area area)
{
    const Frame *frame = &lobby->screen.client->frame;
    if (!lobby_room(lobby)) {
        area_text_centred(area, area.height / 2, theme_faint, "Nobody is playing. Be the first!");
    } else if (frame->whole) {
        board_draw(&frame->canvas, frame->canvas.focus[0], &lobby->origin, area);
        if (app_is_unattended(lobby->screen.app)) {
            area_tint(area, theme_faint);
            area_text_centred(area, area.height / 2, theme_selected, " resting: press any key ");
        }
    } else {
        area_text_centred(area, area.height / 2, theme_faint,
                          lobby->screen.client->no_preview.text);
    }
}

static void draw_window(Lobby *lobby, Area area)
{
    const cJSON *room = lobby->list == LIST_ROOMS ? lobby_room(lobby) : NULL;
    Buffer text = {0};
    buffer_add_text(&text, catalog_cup(room)   ? "A cup"
                           : lobby_game(lobby) ? catalog_title(lobby_game(lobby))
                                               : "Arcade");
    if (room)
        buffer_printf(&text, " in %s", json_text(room, "room", "?"));
    Area inside = widget_panel(area, theme_faint, NULL);
    area_printf(area_inset(area, 2, 0), 0, 0, theme_key, " %s ", buffer_text(&text));
    screen_hotspot(&lobby->screen, inside, screen_press, INPUT_ENTER);
    buffer_truncate(&text, 0);
    if (room)
        add_about_room(&text, room);
    else if (lobby->list == LIST_UNFINISHED)
        add_about_unfinished(&text, cJSON_GetArrayItem(lobby->unfinished, 0));
    else
        buffer_add_text(&text, json_text(lobby_game(lobby), "help", ""));
    Area measure = area_part(inside, 0, 0, inside.width, 0);
    int rows = clamp_int(area_paragraph(measure, 0, 0, theme_plain, buffer_text(&text)), 2,
                         ABOUT_ROWS + 1);
    int rule = max_int(0, inside.height - rows - 1);
    draw_preview(lobby, area_part(area, 1, 1, area.width - 2, rule));
    widget_rule(area_row(area, rule + 1), theme_faint);
    area_paragraph(inside, 0, rule + 1, theme_plain, buffer_text(&text));
    buffer_free(&text);
}

void lobby_view_draw(Lobby *lobby, Area whole)
{
    int rows = title_rows(whole);
    Area area = area_middle(whole, MAX_WIDTH, rows + MAX_BODY_ROWS);
    if (rows > 0)
        draw_title(lobby->screen.client, area_part(area, 0, 0, area.width, rows));
    area = area_part(area, 0, rows, area.width, area.height);
    lobby->has_window = area.width >= LEAST_WIDTH_FOR_WINDOW;
    int lists =
        lobby->has_window ? clamp_int(area.width / 3, NARROW_LISTS, WIDE_LISTS) : area.width;
    draw_lists(lobby, area_part(area, 0, 0, lists, area.height));
    if (lobby->has_window)
        draw_window(lobby, area_part(area, lists + 1, 0, area.width, area.height));
}
