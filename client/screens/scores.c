/* Stored runs to choose from and watch: a game's leaderboards, and the player's own, a tab each. */
#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_WIDTH = 96,
    MAX_HEIGHT = 32,
    HEADING_ROWS = 3,
    FOOT_ROWS = 2,
    RANK_COLUMNS = 7,
    LEAST_NAME_COLUMNS = 12,
    ROWS_A_LEAP = 10,
    OWN_TAB = -1, /* the others index board_names */
};

typedef struct {
    Screen screen;
    const cJSON *game;
    int tab;
    cJSON *runs;
    bool asking, more;
    Problem refusal;
    int selected;
    char latest[NAME_SIZE]; /* the run that the player has just finished, or "" */
} Scores;

/* Those that come last are the first to go in a narrow terminal. */
static const struct {
    const char *heading;
    int width;
    void (*add)(Buffer *out, const cJSON *run);
} columns[] = {{"SCORE", 14, catalog_add_scores},
               {"LENGTH", 12, runs_add_length},
               {"WHEN", 18, runs_add_time}};

static const cJSON *selection(const Scores *scores)
{
    return cJSON_GetArrayItem(scores->runs, scores->selected);
}

static bool is_latest(const Scores *scores, const cJSON *run)
{
    return strcmp(json_text(run, "run", "?"), scores->latest) == 0;
}

static void on_runs(void *context, const cJSON *reply)
{
    Scores *scores = context;
    bool first_page = !scores->runs->child;
    scores->asking = false;
    scores->more = runs_take_page(scores->runs, reply) && scores->tab == OWN_TAB;
    if (!link_reply_ok(reply))
        problem_set(&scores->refusal, "%s", link_reply_message(reply));
    int row = 0;
    for (const cJSON *run = scores->runs->child; first_page && run; run = run->next, row++)
        if (is_latest(scores, run))
            scores->selected = row;
    screen_redraw(&scores->screen);
}

static void ask(Scores *scores)
{
    scores->asking = true;
    session_request(scores->screen.session,
                    scores->tab == OWN_TAB ? runs_page_request(cJSON_GetArraySize(scores->runs))
                                           : runs_board_request(json_text(scores->game, "id", ""),
                                                                board_names[scores->tab], NULL),
                    on_runs, scores);
}

static void load(Scores *scores)
{
    link_forget(&scores->screen.session->contact.link, scores);
    cJSON_Delete(scores->runs);
    scores->runs = cJSON_CreateArray();
    scores->selected = 0;
    scores->refusal = (Problem){0};
    ask(scores);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Scores *)screen)->runs);
}

static void draw_tabs(const Scores *scores, Area row)
{
    int x = 0;
    for (int tab = OWN_TAB; tab == OWN_TAB || board_names[tab]; tab++) {
        bool shown = tab == scores->tab;
        x = area_printf(row, x, 0, shown ? theme_selected : theme_faint, shown ? "[%s]" : " %s ",
                        tab == OWN_TAB ? "your runs" : board_names[tab]) +
            1;
    }
}

/* A NULL run draws the headings. Returns the room that is left for the names. */
static Area draw_columns(const cJSON *run, Area row, Pen pen)
{
    int count = 0;
    int spare = row.width - RANK_COLUMNS;
    while (count < COUNT_OF(columns) &&
           (!count || spare - columns[count].width >= LEAST_NAME_COLUMNS))
        spare -= columns[count++].width;
    int x = RANK_COLUMNS + spare;
    for (int i = 0; i < count; x += columns[i++].width) {
        Buffer text = {0};
        if (run)
            columns[i].add(&text, run);
        area_text_right(area_part(row, x, 0, columns[i].width - 1, 1), 0, pen,
                        run ? buffer_text(&text) : columns[i].heading);
        buffer_free(&text);
    }
    return area_part(row, RANK_COLUMNS, 0, spare - 1, 1);
}

static void draw_run(const Scores *scores, const cJSON *run, int index, Area row)
{
    Pen pen = widget_row(row, index == scores->selected);
    if (index != scores->selected && is_latest(scores, run))
        pen = theme_good;
    area_printf(row, 1, 0, pen, "%4d", index + 1);
    Buffer label = {0};
    if (scores->tab == OWN_TAB)
        buffer_add_text(&label, catalog_title(catalog_find(scores->screen.session->games, "id",
                                                           json_text(run, "game", ""))));
    else
        catalog_add_names(&label, run);
    buffer_add_text(&label, is_latest(scores, run) ? " (just now)" : "");
    area_text(draw_columns(run, row, pen), 0, 0, pen, label.bytes);
    buffer_free(&label);
}

static void draw_runs(const Scores *scores, Area area)
{
    int count = cJSON_GetArraySize(scores->runs);
    int first = widget_scroll(scores->selected, count, area.height);
    const cJSON *run = cJSON_GetArrayItem(scores->runs, first);
    for (int y = 0; run && y < area.height; y++, run = run->next)
        draw_run(scores, run, first + y, area_row(area, y));
    if (count == 0 && scores->refusal.text[0])
        area_paragraph(area, 0, 1, theme_error, scores->refusal.text);
    else if (count == 0 && !scores->asking)
        area_text_centred(area, area.height / 2, theme_plain, "No runs here yet.");
}

static void draw_detail(const cJSON *run, Area row)
{
    Buffer text = {0};
    buffer_printf(&text, "run %s · %s", json_text(run, "run", "?"), json_text(run, "status", "?"));
    if (cJSON_GetArraySize(catalog_list(run, "marks")) > 0)
        buffer_add_text(&text, " · ");
    runs_add_marks(&text, run);
    area_text(row, 0, 0, theme_faint, text.bytes);
    buffer_free(&text);
}

static void draw(Screen *screen, Area whole)
{
    const Scores *scores = (Scores *)screen;
    bool own = scores->tab == OWN_TAB;
    Area inside = widget_panel(area_middle(area_inset(whole, 1, 0), MAX_WIDTH, MAX_HEIGHT),
                               theme_accent, own ? "Every game" : catalog_title(scores->game));
    draw_tabs(scores, area_row(inside, 0));
    area_text(draw_columns(NULL, area_row(inside, HEADING_ROWS - 1), theme_faint), 0, 0,
              theme_faint, own ? "GAME" : "PLAYER");
    int foot = inside.height > 2 * (HEADING_ROWS + FOOT_ROWS) ? FOOT_ROWS : 0;
    draw_runs(scores, area_part(inside, 0, HEADING_ROWS, inside.width,
                                inside.height - HEADING_ROWS - foot));
    if (foot && selection(scores))
        draw_detail(selection(scores), area_row(inside, inside.height - 1));
}

static void move(Screen *screen, int rows)
{
    Scores *scores = (Scores *)screen;
    int last = cJSON_GetArraySize(scores->runs) - 1;
    scores->selected = clamp_int(scores->selected + rows, 0, last);
    if (scores->more && !scores->asking && last - scores->selected < MAX_HEIGHT)
        ask(scores);
}

static void switch_tab(Screen *screen, int by)
{
    Scores *scores = (Scores *)screen;
    int tabs = 1;
    while (board_names[tabs - 1])
        tabs++;
    scores->tab = wrap_int(scores->tab - OWN_TAB + by, tabs) + OWN_TAB;
    load(scores);
}

static void move_up(Screen *screen)
{
    move(screen, -1);
}

static void move_down(Screen *screen)
{
    move(screen, 1);
}

static void leap_up(Screen *screen)
{
    move(screen, -ROWS_A_LEAP);
}

static void leap_down(Screen *screen)
{
    move(screen, ROWS_A_LEAP);
}

static void last_tab(Screen *screen)
{
    switch_tab(screen, -1);
}

static void next_tab(Screen *screen)
{
    switch_tab(screen, 1);
}

static bool on_board(const Screen *screen)
{
    const Scores *scores = (const Scores *)screen;
    return scores->tab != OWN_TAB && scores->game;
}

static void next_game(Screen *screen)
{
    Scores *scores = (Scores *)screen;
    scores->game = scores->game->next ? scores->game->next : screen->session->games->child;
    load(scores);
}

static bool on_run(const Screen *screen)
{
    return selection((const Scores *)screen);
}

static void watch(Screen *screen)
{
    room_enter(screen, session_open_request(json_text(selection((Scores *)screen), "run", "")));
}

static const Binding bindings[] = {
    {{INPUT_UP}, move_up, NULL, "↑↓", "choose", NULL},
    {{INPUT_DOWN}, move_down, NULL, NULL, NULL, NULL},
    {{INPUT_PAGE_UP}, leap_up, NULL, NULL, NULL, NULL},
    {{INPUT_PAGE_DOWN}, leap_down, NULL, NULL, NULL, NULL},
    {{INPUT_ENTER, 'w'}, watch, on_run, "enter", "watch", NULL},
    {{INPUT_LEFT, INPUT_BACK_TAB}, last_tab, NULL, "←→", "board", NULL},
    {{INPUT_RIGHT, INPUT_TAB}, next_tab, NULL, NULL, NULL, NULL},
    {{'g'}, next_game, on_board, "g", "next game", NULL},
    {{INPUT_ESCAPE, 'q'}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

void scores_open(App *app, const cJSON *game, const char *board)
{
    static const ScreenType type = {
        .size = sizeof(Scores), .bindings = bindings, .draw = draw, .release = release};
    Scores *scores = screen_open(app, &type);
    int index = protocol_find_word(board_names, board);
    scores->game = game;
    scores->tab = index < 0 ? OWN_TAB : index;
    snprintf(scores->latest, sizeof scores->latest, "%s",
             json_text(app->session->saved, "run", ""));
    load(scores);
}

void scores_open_for_room(App *app)
{
    const Session *session = app->session;
    scores_open(app, session_game(session),
                json_text(session->saved, "board",
                          json_get(session->saved, "run") ? NULL : board_names[BOARD_SOLO]));
}
