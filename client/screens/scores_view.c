/* The picture of a leaderboard, or of the player's own runs. */
#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/record_view.h"
#include "client/screens/scores.h"
#include "client/screens/widgets.h"
#include <string.h>

enum {
    MAX_WIDTH = 96,
    HEADING_ROWS = 4,
    TABS_COLUMNS = 50,
    RULES_COLUMNS = 8,
    FOOT_ROWS = 2,
    RANK_COLUMNS = 7,
    LEAST_NAME_COLUMNS = 12,
};

/* A puzzle's moves are its score, so its time and par get this narrow column. */
static void add_length(Buffer *out, const cJSON *run)
{
    if (json_int(run, "hz", 0) > 0 || (json_int(run, "seconds", 0) <= 0 && !json_get(run, "par"))) {
        runs_add_length(out, run);
        return;
    }
    runs_add_clock(out, json_int(run, "seconds", 0));
    if (json_get(run, "par"))
        buffer_printf(out, " par %d", json_int(run, "par", 0));
}

/* Three or four fit the column only without spaces. */
static void add_scores(Buffer *out, const cJSON *run)
{
    const cJSON *scores = json_get(run, "scores");
    if (cJSON_GetArraySize(scores) <= 2) {
        catalog_add_scores(out, run);
        return;
    }
    for (const cJSON *score = json_first(scores); score; score = score->next)
        buffer_printf(out, "%s%d", score == scores->child ? "" : ":",
                      json_int_within(score, INT32_MIN, INT32_MAX, 0));
}

/* Those that come last are the first to go in a narrow terminal. */
static const struct {
    const char *heading;
    int width;
    void (*add)(Buffer *out, const cJSON *run);
} columns[] = {{"SCORE", 13, add_scores}, {"LENGTH", 13, add_length}, {"WHEN", 18, runs_add_time}};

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
        screen_hotspot(&scores->screen, area_part(row, x, 0, end - x, 1), scores_click_tab, tab);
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
        [BOARD_TEAM] = "friends side by side, by their total",
    };
    if (scores->tab != BOARD_DAILY) {
        area_text(row, 1, 0, theme_faint,
                  scores->tab == OWN_TAB ? "newest first" : captions[scores->tab]);
        return;
    }
    char day[DAY_SIZE];
    int x = area_text(row, 1, 0, theme_key, "‹ ");
    screen_hotspot(&scores->screen, area_part(row, 0, 0, x, 1), screen_press, '[');
    x = area_text(row, x, 0, theme_strong, scores_day(scores, day) ? day : "today");
    screen_hotspot(&scores->screen, area_part(row, x, 0, 3, 1), screen_press, ']');
    x = area_text(row, x, 0, theme_key, scores->days_ago > 0 ? " ›" : "");
    area_text(row, x + 2, 0, theme_faint, "one seed for everyone, each day");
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
    if (index != scores->selected && scores_is_latest(scores, run))
        pen = theme_good;
    static const int medals[] = {178, 109, 130};
    bool medal = scores->tab > OWN_TAB && index < COUNT_OF(medals);
    Pen rank = medal && index != scores->selected ? (Pen){style_fg(medals[index]), PEN_BOLD} : pen;
    area_printf(row, 1, 0, rank, medal ? " ★%2d" : "%4d", json_int(run, "round", index + 1));
    Buffer label = {0};
    const char *title =
        catalog_title(catalog_find(scores->screen.client->games, "id", json_text(run, "game", "")));
    if (scores->tab == OWN_TAB || scores->tab == ROUNDS_TAB)
        buffer_printf(&label, "%s%s", title, scores->tab == ROUNDS_TAB ? " · " : "");
    if (json_text(run, "winner", NULL))
        buffer_printf(&label, "%s won", json_text(run, "winner", ""));
    else if (scores->tab != OWN_TAB)
        catalog_add_names(&label, run);
    if (scores->tab == BRANCHES_TAB) {
        buffer_add_text(&label, ", from ");
        runs_add_moment(&label, runs_parent_tick(run), json_int(run, "hz", 0));
    }
    buffer_add_text(&label,
                    runs_is_unfinished(run) && scores->tab != ROUNDS_TAB ? " (unfinished)" : "");
    buffer_add_text(&label, scores_is_latest(scores, run) ? " (just now)" : "");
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
        screen_hotspot(&scores->screen, area_row(area, y), scores_click_run, first + y);
    }
    if (count == 0 && scores->refusal.text[0])
        area_paragraph(area, 0, 1, theme_error, scores->refusal.text);
    else if (count == 0 && !scores->asking)
        area_text_centred(area, area.height / 2, theme_plain, "No runs here yet.");
}

static void draw_detail(const cJSON *run, Area foot)
{
    if (!json_get(run, "round"))
        area_text(foot, 0, 0, theme_faint, json_text(run, "why", ""));
    Buffer text = {0};
    buffer_printf(&text, "run %s · %s", json_text(run, "run", "?"), json_text(run, "status", "?"));
    if (cJSON_GetArraySize(catalog_list(run, "marks")) > 0)
        buffer_add_text(&text, " · ");
    runs_add_marks(&text, run);
    area_text(foot, 0, 1, theme_faint, buffer_text(&text));
    buffer_free(&text);
}

static void draw_heading(Scores *scores, Area area)
{
    if (scores->tab == BRANCHES_TAB) {
        area_text(area, 1, 0, theme_strong, "Branches");
        area_text(area, 1, 1, theme_faint, "where others took this run over, and how they did");
        return;
    }
    if (scores->tab == ROUNDS_TAB) {
        area_text(area, 1, 0, theme_strong, "Past rounds");
        area_text(area, 1, 1, theme_faint, "your place here is kept while you watch one");
        return;
    }
    draw_tabs(scores, area_row(area, 0));
    if (scores->tab == OWN_TAB && !scores->every_game)
        record_view_draw(scores->record, scores->runs,
                         strcmp(json_text(scores->game, "best", ""), "low") == 0,
                         area_part(area, 1, 1, area.width - 2, 2));
    else
        draw_caption(scores, area_row(area, 1));
}

void scores_view_draw(Screen *screen, Area whole)
{
    Scores *scores = (Scores *)screen;
    bool own = scores->tab == OWN_TAB;
    Area inside = widget_panel(area_middle(area_inset(whole, 1, 0), MAX_WIDTH, SCORES_MAX_HEIGHT),
                               theme_accent,
                               scores->tab == ROUNDS_TAB   ? "This room"
                               : own && scores->every_game ? "Every game"
                                                           : catalog_title(scores->game));
    if (scores->tab > OWN_TAB && catalog_rules(scores_newest_rules(scores)) > 1)
        area_printf(inside, max_int(TABS_COLUMNS, inside.width - RULES_COLUMNS), 0, theme_faint,
                    "rules %d", catalog_rules(scores->game));
    draw_heading(scores, inside);
    area_text(draw_columns(NULL, area_row(inside, HEADING_ROWS - 1), theme_faint), 0, 0,
              theme_faint, own || scores->tab == ROUNDS_TAB ? "GAME" : "PLAYER");
    int foot = inside.height > 2 * (HEADING_ROWS + FOOT_ROWS) ? FOOT_ROWS : 0;
    draw_runs(scores, area_part(inside, 0, HEADING_ROWS, inside.width,
                                inside.height - HEADING_ROWS - foot));
    if (foot && scores_selection(scores))
        draw_detail(scores_selection(scores),
                    area_part(inside, 0, inside.height - foot, inside.width, foot));
}
