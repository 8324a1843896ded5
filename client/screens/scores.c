/* Stored runs to choose from and watch: a game's leaderboards, and the player's own, a tab each. */
#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    MAX_WIDTH = 96,
    MAX_HEIGHT = 32,
    HEADING_ROWS = 4,
    TABS_COLUMNS = 50,
    FOOT_ROWS = 2,
    RANK_COLUMNS = 7,
    LEAST_NAME_COLUMNS = 12,
    ROWS_A_LEAP = 10,
    DAY_SECONDS = 24 * 60 * 60,
    DAY_SIZE = 16,
    OWN_TAB = -1, /* what protocol_find_word gives for no board; the others index board_names */
};

typedef struct {
    Screen screen;
    const cJSON *game;
    int tab;
    cJSON *runs;
    bool asking, more;
    Problem refusal;
    int selected, first;
    int days_ago;           /* of the daily board */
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

static int days_since(int64_t moment)
{
    return (int)(time(NULL) / DAY_SECONDS - moment / DAY_SECONDS);
}

/* NULL for today, which is the server's to say. */
static const char *day_of(const Scores *scores, char day[DAY_SIZE])
{
    time_t then = time(NULL) - (time_t)scores->days_ago * DAY_SECONDS;
    struct tm parts;
    bool dated = scores->tab == BOARD_DAILY && scores->days_ago > 0 && gmtime_r(&then, &parts);
    return dated && strftime(day, DAY_SIZE, "%Y-%m-%d", &parts) ? day : NULL;
}

static void ask(Scores *scores)
{
    char day[DAY_SIZE];
    scores->asking = true;
    session_request(scores->screen.session,
                    scores->tab == OWN_TAB
                        ? runs_page_request(cJSON_GetArraySize(scores->runs))
                        : runs_board_request(json_text(scores->game, "id", ""),
                                             board_names[scores->tab], day_of(scores, day)),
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

static void click_tab(Screen *screen, int tab)
{
    ((Scores *)screen)->tab = tab;
    load((Scores *)screen);
}

static void click_run(Screen *screen, int row)
{
    Scores *scores = (Scores *)screen;
    if (scores->selected == row)
        screen_press(screen, INPUT_ENTER);
    scores->selected = row;
}

/* In a narrow terminal, the row begins with the tab that is shown. */
static void draw_tabs(Scores *scores, Area row)
{
    int x = 0;
    for (int tab = row.width < TABS_COLUMNS ? scores->tab : OWN_TAB;
         tab == OWN_TAB || board_names[tab]; tab++) {
        bool shown = tab == scores->tab;
        int end =
            area_printf(row, x, 0, shown ? theme_selected : theme_faint, shown ? "[%s]" : " %s ",
                        tab == OWN_TAB ? "your runs" : board_names[tab]);
        screen_hotspot(&scores->screen, area_part(row, x, 0, end - x, 1), click_tab, tab);
        x = end + 1;
    }
}

static void draw_caption(Scores *scores, Area row)
{
    static const char *const captions[] = {
        [BOARD_SOLO] = "one player, one try, no help",
        [BOARD_CROWD] = "steered by several people at once",
        [BOARD_BOT] = "played by programs",
        [BOARD_REWOUND] = "with the time machine's help",
    };
    if (scores->tab != BOARD_DAILY) {
        area_text(row, 1, 0, theme_faint,
                  scores->tab == OWN_TAB ? "newest first" : captions[scores->tab]);
        return;
    }
    char day[DAY_SIZE];
    int x = area_text(row, 1, 0, theme_key, "‹ ");
    screen_hotspot(&scores->screen, area_part(row, 0, 0, x, 1), screen_press, '[');
    x = area_text(row, x, 0, theme_strong, day_of(scores, day) ? day : "today");
    screen_hotspot(&scores->screen, area_part(row, x, 0, 3, 1), screen_press, ']');
    x = area_text(row, x, 0, theme_key, scores->days_ago > 0 ? " ›" : "");
    area_text(row, x + 2, 0, theme_faint, "one seed for everyone, each UTC day");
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
    static const int medals[] = {178, 109, 130};
    bool medal = scores->tab != OWN_TAB && index < COUNT_OF(medals);
    Pen rank = medal && index != scores->selected ? (Pen){style_fg(medals[index]), PEN_BOLD} : pen;
    area_printf(row, 1, 0, rank, medal ? " ★%2d" : "%4d", index + 1);
    Buffer label = {0};
    if (scores->tab == OWN_TAB)
        buffer_add_text(&label, catalog_title(catalog_find(scores->screen.session->games, "id",
                                                           json_text(run, "game", ""))));
    else
        catalog_add_names(&label, run);
    buffer_add_text(&label, is_latest(scores, run) ? " (just now)" : "");
    area_text(draw_columns(run, row, pen), 0, 0, pen, buffer_text(&label));
    buffer_free(&label);
}

static void draw_runs(Scores *scores, Area area)
{
    int count = cJSON_GetArraySize(scores->runs);
    int first = widget_scroll(&scores->first, scores->selected, count, area.height);
    widget_scrollbar(area, first, count);
    const cJSON *run = cJSON_GetArrayItem(scores->runs, first);
    for (int y = 0; run && y < area.height; y++, run = run->next) {
        draw_run(scores, run, first + y, area_row(area, y));
        screen_hotspot(&scores->screen, area_row(area, y), click_run, first + y);
    }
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
    area_text(row, 0, 0, theme_faint, buffer_text(&text));
    buffer_free(&text);
}

static void draw(Screen *screen, Area whole)
{
    Scores *scores = (Scores *)screen;
    bool own = scores->tab == OWN_TAB;
    Area inside = widget_panel(area_middle(area_inset(whole, 1, 0), MAX_WIDTH, MAX_HEIGHT),
                               theme_accent, own ? "Every game" : catalog_title(scores->game));
    draw_tabs(scores, area_row(inside, 0));
    draw_caption(scores, area_row(inside, 1));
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

static bool on_daily(const Screen *screen)
{
    return ((const Scores *)screen)->tab == BOARD_DAILY;
}

static void turn_day(Screen *screen, int back)
{
    Scores *scores = (Scores *)screen;
    scores->days_ago = max_int(0, scores->days_ago + back);
    load(scores);
}

static void day_before(Screen *screen)
{
    turn_day(screen, 1);
}

static void day_after(Screen *screen)
{
    turn_day(screen, -1);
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
    {{'[', ',', '-'}, day_before, on_daily, "[ ]", "day", NULL},
    {{']', '.', '+'}, day_after, on_daily, NULL, NULL, NULL},
    {{'g'}, next_game, on_board, "g", "next game", NULL},
    {{INPUT_ESCAPE, 'q'}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

/* The tab that has, or will have, the room's run. A watcher is told no board, but sees the marks.
 */
static int tab_of_room(const Session *session)
{
    static const struct {
        unsigned marks;
        int tab;
    } order[] = {{MARK_CUSTOM | MARK_HINTED, OWN_TAB},
                 {MARK_BOT, BOARD_BOT},
                 {MARK_REWOUND, BOARD_REWOUND},
                 {MARK_CROWD, BOARD_CROWD},
                 {MARK_DAILY, BOARD_DAILY}};
    if (json_text(session->saved, "run", NULL))
        return protocol_find_word(board_names, json_text(session->saved, "board", NULL));
    for (int i = 0; i < COUNT_OF(order); i++)
        if (session->frame.info.marks & order[i].marks &&
            (order[i].tab != OWN_TAB || session->role == ROLE_PLAY))
            return order[i].tab;
    return BOARD_SOLO;
}

/* A daily run counts for the day on which its room was made, even if midnight has passed. */
static void show_room(Scores *scores)
{
    const Session *session = scores->screen.session;
    scores->game = session_game(session);
    scores->tab = tab_of_room(session);
    scores->days_ago = scores->tab == BOARD_DAILY ? max_int(0, days_since(session->entered_at)) : 0;
    snprintf(scores->latest, sizeof scores->latest, "%s", json_text(session->saved, "run", ""));
    load(scores);
}

/* The player was quicker than the disk. */
static void take_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)event;
    if (strcmp(type, "saved") == 0 && screen->session->saved && screen_on_top(screen) &&
        !screen->waiting)
        show_room((Scores *)screen);
}

static const ScreenType scores_type = {.size = sizeof(Scores),
                                       .bindings = bindings,
                                       .draw = draw,
                                       .event = take_event,
                                       .release = release};

void scores_open(App *app, const cJSON *game, const char *board)
{
    Scores *scores = screen_open(app, &scores_type);
    scores->game = game;
    scores->tab = protocol_find_word(board_names, board);
    load(scores);
}

void scores_open_for_room(App *app)
{
    show_room(screen_open(app, &scores_type));
}
