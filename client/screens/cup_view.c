#include "client/screens/cup_view.h"

#include "client/link/catalog.h"
#include "client/screens/chat_view.h"
#include "client/screens/cup_parts.h"
#include "client/screens/invite_view.h"
#include "client/screens/notice_view.h"
#include "client/screens/playing.h"
#include "client/screens/podium_view.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_WIDTH = 96,
    PAGE_HEIGHT = 28,
    LEAST_WIDTH_FOR_BOTH = 60,
    KEYS_ROWS = 2,
    NAME_GAP = 2,
};

const cJSON *cup_view_game(const ClientState *client)
{
    const char *next = json_text(client_state_cup(client), "next", NULL);
    return next ? catalog_find(client->games, "id", next) : client_state_game(client);
}

static Area below(Area area, int y)
{
    return area_part(area, 0, y, area.width, area.height);
}

/* The newest come first, so that whoever has just arrived sees their name however many are in. */
static void draw_arrivals(const ClientState *client, Area area)
{
    const cJSON *names = catalog_list(client_state_cup(client), "arrivals");
    const cJSON *first = json_first(names);
    Point at = {0, 0};
    for (const cJSON *name = first ? first->prev : NULL; name;
         name = name == first ? NULL : name->prev) {
        const char *text = cJSON_IsString(name) ? name->valuestring : "?";
        if (at.x > 0 && at.x + utf8_columns(text) > area.width)
            at = (Point){0, at.y + 1};
        at.x = area_text(area, at.x, at.y, chat_view_pen(client, text), text) + NAME_GAP;
    }
}

/* Each of these returns the row after its last. */
static int draw_plan(const ClientState *client, Area area)
{
    const cJSON *cup = client_state_cup(client);
    int rounds = cJSON_GetArraySize(catalog_list(cup, "games"));
    Buffer text = {0};
    buffer_printf(&text, "%d round%s of %d s%s.", rounds, rounds == 1 ? "" : "s",
                  json_int(cup, "seconds", 0), json_true(cup, "final") ? ", and a final" : "");
    int y = area_paragraph(area, 0, 0, theme_plain, text.bytes);
    buffer_free(&text);
    return y;
}

static int draw_keys(const Screen *screen, Area area, int y)
{
    const cJSON *game = cup_view_game(screen->client);
    Buffer controls = {0};
    playing_draw_hints(screen, game, area_row(area, y));
    playing_explain_controls(screen, game, &controls);
    y = area_paragraph(area, 0, y + 1, theme_faint, buffer_text(&controls));
    buffer_free(&controls);
    return y;
}

static int draw_prompts(const Screen *screen, Area area, int y)
{
    const ClientState *client = screen->client;
    char label[INPUT_NAME_SIZE];
    Buffer text = {0};
    if (client->guest && client->entered)
        buffer_printf(&text, "You are %s: press %s for a name.\n", client->name,
                      widget_key_label(screen->app->keymap, 'n', "n", label));
    if (client->may & RIGHT_START)
        buffer_printf(&text, "Press %s when everyone is in.",
                      widget_key_label(screen->app->keymap, INPUT_ENTER, "enter", label));
    else
        buffer_printf(&text, "Waiting for %s to start.",
                      json_text(client->room, "owner", "the host"));
    y = area_paragraph(area, 0, y, theme_good, text.bytes);
    buffer_free(&text);
    return y;
}

static void draw_waiting(const Screen *screen, Area area)
{
    const ClientState *client = screen->client;
    int players = catalog_count_players(client->room);
    area = invite_view_draw(screen, area);
    int y = draw_plan(client, area);
    area_printf(area, 0, y++, theme_plain, "First: %s", catalog_title(cup_view_game(client)));
    if (client->entered)
        y = draw_keys(screen, area, y);
    y = draw_prompts(screen, area, y + 1) + 1;
    area_printf(area, 0, y, theme_strong, "%d player%s", players, players == 1 ? "" : "s");
    draw_arrivals(client, below(area, y + 1));
}

/* Drops sentences from the end until the rest fits. Returns the rows that it takes. */
static int fit_sentences(char *text, int width, int rows)
{
    Area measure = {.width = width};
    while (area_paragraph(measure, 0, 0, theme_plain, text) > max_int(0, rows)) {
        char *end = text;
        for (char *stop = text; (stop = strstr(stop, ". "));)
            end = ++stop;
        *end = '\0';
    }
    return area_paragraph(measure, 0, 0, theme_plain, text);
}

/* Its keys, and as much of its rules as there is room for. */
static void draw_next_game(const Screen *screen, Area area)
{
    const cJSON *game = cup_view_game(screen->client);
    char *help = must_strdup(json_text(game, "help", ""));
    Area measure = area_part(area, 0, 0, area.width - BORDER_COLUMNS, 0);
    int rows = BORDER_ROWS + draw_keys(screen, measure, 0);
    rows += fit_sentences(help, measure.width, area.height - rows);
    Buffer title = {0};
    buffer_printf(&title, "Next: %s", catalog_title(game));
    Area inside = widget_panel(area_part(area, 0, 0, area.width, rows), theme_accent, title.bytes);
    area_paragraph(inside, 0, draw_keys(screen, inside, 0), theme_plain, help);
    buffer_free(&title);
    free(help);
}

static void draw_tables(const ClientState *client, Area area)
{
    bool has_results = json_first(catalog_list(client_state_cup(client), "results"));
    int left = has_results && area.width >= LEAST_WIDTH_FOR_BOTH ? area.width / 2 : 0;
    if (left)
        cup_parts_draw_table(client, TABLE_RESULTS, area_part(area, 0, 0, left, area.height));
    cup_parts_draw_table(client, TABLE_LEADERS, area_part(area, left, 0, area.width, area.height));
}

/* Returns what is left under the stage's title, the notice and our user's standing. */
static Area draw_heading(const Screen *screen, Area area)
{
    const ClientState *client = screen->client;
    cup_parts_draw_clock(client, area_row(area, 0));
    area = below(area, 1);
    area = below(area, notice_view_draw_words(client, screen->app->keymap, area));
    area_text_centred(area, 0, theme_strong, client->standing);
    return below(area, 1);
}

static void draw_break(const Screen *screen, Area area)
{
    const ClientState *client = screen->client;
    area = draw_heading(screen, area);
    int rows = max_int(cup_parts_table_rows(client, TABLE_RESULTS),
                       cup_parts_table_rows(client, TABLE_LEADERS));
    rows = min_int(rows, area.height - KEYS_ROWS - BORDER_ROWS);
    if (rows > BORDER_ROWS)
        draw_tables(client, area_part(area, 0, 0, area.width, rows));
    draw_next_game(screen, below(area, rows > BORDER_ROWS ? rows : 0));
}

static void draw_podium(const Screen *screen, Area area)
{
    enum { TABLE_COLUMNS = 32 };
    const ClientState *client = screen->client;
    area = draw_heading(screen, area);
    int left = area.width >= LEAST_WIDTH_FOR_BOTH ? area.width - TABLE_COLUMNS : 0;
    Area table = area_part(area, left, 0, area.width, area.height);
    podium_view_draw(client, area_part(area, 0, 0, left - 1, area.height));
    cup_parts_draw_table(
        client, TABLE_LEADERS,
        area_middle(table, table.width, cup_parts_table_rows(client, TABLE_LEADERS)));
}

Area cup_view_draw(const Screen *screen, Area area)
{
    const ClientState *client = screen->client;
    int columns = chat_view_columns(client, area.width);
    Area chat = area_part(area, area.width - columns, 0, columns, area.height);
    if (columns)
        chat_view_draw_beside(client, chat);
    area = area_inset(area_part(area, 0, 0, area.width - columns, area.height), 1, 0);
    if (client_state_cup_is(client, CUP_WAITING))
        draw_waiting(screen, area);
    else if (client_state_cup_is(client, CUP_PODIUM))
        draw_podium(screen, area_middle(area, PAGE_WIDTH, PAGE_HEIGHT));
    else
        draw_break(screen, area_middle(area, PAGE_WIDTH, PAGE_HEIGHT));
    return chat;
}
