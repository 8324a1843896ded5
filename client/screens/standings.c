/* A cup's whole table, a page at a time, from which to choose a board to watch or a run to see. */
#include "client/link/catalog.h"
#include "client/link/room_request.h"
#include "client/screens/cup_parts.h"
#include "client/screens/paged_list.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 64, MOST_ROWS = 18, NAME_COLUMN = 7, REFRESH_MS = 1500, TEXT_SIZE = 64 };

static int find_person(const cJSON *rows, const char *person)
{
    int index = 0;
    for (const cJSON *row = json_first(rows); row; row = row->next, index++)
        if (strcmp(json_text(row, "person", "?"), person) == 0)
            return index;
    return 0;
}

/* The selection begins on our user, and stays with its person as the order changes. */
static void on_standings(void *context, const cJSON *reply)
{
    PagedList *list = context;
    Screen *screen = &list->screen;
    screen_wake_in(screen, REFRESH_MS);
    if (!link_reply_ok(reply))
        return;
    cJSON *rows = catalog_copy_list(reply, "standings");
    list->selected = find_person(rows, json_text(paged_list_selection(screen), "person",
                                                 screen->client->reconnect.identity.person));
    cJSON_Delete(list->rows);
    list->rows = rows;
    list->total = json_int(reply, "total", 0);
    screen_redraw(screen);
}

static void refresh(Screen *screen)
{
    int offset = ((PagedList *)screen)->offset;
    if (client_state_cup(screen->client))
        client_state_request(screen->client, room_request_standings(NULL, offset), on_standings,
                             screen);
    else
        screen_close(screen);
}

/* Returns what is left of the row. */
static Area draw_figures(Area row, Pen pen, const char *result, const char *gained,
                         const char *points)
{
    char text[2 * TEXT_SIZE];
    snprintf(text, sizeof text, " %.20s %5s %6s ", result, gained, points);
    return area_part(row, 0, 0, area_text_right(row, 0, pen, text), 1);
}

static void draw_row(const ClientState *client, const cJSON *entry, Area row, bool selected)
{
    Pen pen = widget_row(row, selected);
    char gained[TEXT_SIZE] = "";
    char points[TEXT_SIZE];
    if (json_int(entry, "gained", 0) && !client_state_cup_is_on(client))
        snprintf(gained, sizeof gained, "%+d", json_int(entry, "gained", 0));
    snprintf(points, sizeof points, "%d", json_int(entry, "points", 0));
    row = draw_figures(row, pen, json_text(entry, "result", "-"), gained, points);
    area_printf(row, 1, 0, pen, "%4d", json_int(entry, "place", 0));
    area_printf(row, NAME_COLUMN, 0, selected ? pen : cup_parts_pen(client, entry), "%s%s",
                json_text(entry, "name", "?"), json_true(entry, "away") ? " (away)" : "");
}

static void click_row(Screen *screen, int row)
{
    PagedList *list = (PagedList *)screen;
    bool again = list->selected == row;
    list->selected = row;
    if (again)
        screen_press(screen, INPUT_ENTER);
}

static void draw(Screen *screen, Area whole)
{
    PagedList *list = (PagedList *)screen;
    int count = cJSON_GetArraySize(list->rows);
    char title[TEXT_SIZE];
    snprintf(title, sizeof title, "Standings (%d)", list->total);
    Area inside = widget_dialog(screen, whole, WIDTH, 1 + clamp_int(count, 1, MOST_ROWS), title);
    area_text(draw_figures(area_row(inside, 0), theme_faint, "ROUND", "", "POINTS"), NAME_COLUMN, 0,
              theme_faint, "NAME");
    inside = area_part(inside, 0, 1, inside.width, inside.height);
    int first = widget_scroll(&list->first, list->selected, count, inside.height);
    widget_scrollbar(inside, first, count);
    const cJSON *entry = cJSON_GetArrayItem(list->rows, first);
    for (int y = 0; entry && y < inside.height; y++, entry = entry->next) {
        draw_row(screen->client, entry, area_row(inside, y), first + y == list->selected);
        screen_hotspot(screen, area_row(inside, y), click_row, first + y);
    }
}

static bool can_look(const Screen *screen)
{
    return screen->client->role == ROLE_WATCH && client_state_cup_is(screen->client, CUP_ROUND) &&
           paged_list_selection(screen);
}

static bool is_looking(const Screen *screen)
{
    return can_look(screen) && screen->client->looking;
}

static void look(Screen *screen)
{
    client_state_look(screen->client, json_text(paged_list_selection(screen), "person", NULL));
    screen_close(screen);
}

static void follow_director(Screen *screen)
{
    client_state_look(screen->client, NULL);
    screen_close(screen);
}

static const char *selected_run(const Screen *screen)
{
    return json_text(paged_list_selection(screen), "run", NULL);
}

static bool on_run(const Screen *screen)
{
    return selected_run(screen) && client_state_cup(screen->client);
}

static void replay(Screen *screen)
{
    room_visit(screen, room_request_run("open", selected_run(screen)));
}

static void race(Screen *screen)
{
    room_visit(screen, room_request_race(selected_run(screen)));
}

static const Binding bindings[] = {
    {{INPUT_UP}, paged_list_move_up, NULL, "↑↓", "choose", NULL},
    {{INPUT_DOWN}, paged_list_move_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER}, look, can_look, "enter", "watch them", NULL},
    {{INPUT_ENTER}, replay, on_run, "enter", "watch the run", NULL},
    {{'r'}, race, on_run, "r", "race it", NULL},
    {{'h'}, follow_director, is_looking, "h", "director", NULL},
    {{INPUT_LEFT}, paged_list_page_back, paged_list_has_pages, "←→", "more", NULL},
    {{INPUT_RIGHT}, paged_list_page_on, paged_list_has_pages, NULL, NULL, NULL},
    {{INPUT_ESCAPE, 'q', INPUT_TAB}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

void standings_open(App *app)
{
    static const ScreenType type = {.size = sizeof(PagedList),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .draw = draw,
                                    .wake = refresh,
                                    .release = paged_list_release};
    paged_list_open(app, &type, refresh);
}
