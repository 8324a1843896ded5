/* Draws the list of runs that scores.c keeps. */
#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/record_view.h"
#include "client/screens/scores.h"
#include "client/screens/widgets.h"
#include "common/utf8.h"

#include <string.h>

enum {
    MAX_WIDTH = 96,
    HEADING_ROWS = 4,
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
} columns[] = {{"SCORE", 13, add_scores}, {"LASTED", 13, add_length}, {"WHEN", 18, runs_add_time}};

/* One row of things to choose from, each with a `title`. */
typedef struct {
    const cJSON *list;
    int first; /* OWN_TAB, if that comes before them; or 0 */
    int chosen;
    void (*click)(Screen *screen, int index);
} Choices;

static const char *title_at(const Choices *choices, int index)
{
    return index == OWN_TAB ? "your runs"
                            : json_text(cJSON_GetArrayItem(choices->list, index), "title", "");
}

/* The row begins late enough for the chosen one to fit, and an arrow stands for those left out. */
static void draw_choices(Scores *scores, const Choices *choices, Area row)
{
    enum { MARGINS = 3, ARROWS = 3 };
    int count = cJSON_GetArraySize(choices->list);
    int start = choices->first;
    int width = ARROWS;
    for (int i = choices->chosen; i >= choices->first && start == choices->first; i--) {
        width += utf8_columns(title_at(choices, i)) + MARGINS;
        start = width > row.width ? min_int(i + 1, choices->chosen) : start;
    }
    int x = start > choices->first ? area_text(row, 0, 0, theme_key, "‹ ") : 0;
    screen_hotspot(&scores->screen, area_part(row, 0, 0, x, 1), choices->click, start - 1);
    for (int i = start; i < count; i++) {
        bool chosen = i == choices->chosen;
        if (i > choices->chosen && x + utf8_columns(title_at(choices, i)) + MARGINS >= row.width) {
            area_text(row, x, 0, theme_key, "›");
            screen_hotspot(&scores->screen, area_part(row, x, 0, 1, 1), choices->click, i);
            return;
        }
        int end = area_printf(row, x, 0, chosen ? theme_selected : theme_faint,
                              chosen ? "[%s]" : " %s ", title_at(choices, i));
        screen_hotspot(&scores->screen, area_part(row, x, 0, end - x, 1), choices->click, i);
        x = end + 1;
    }
}

static int draw_day(Scores *scores, const cJSON *shown, Area row)
{
    const char *day = json_text(shown, "day", "");
    bool is_today = strcmp(day, runs_today((char[DAY_SIZE]){0})) == 0;
    int x = area_text(row, 1, 0, theme_key, json_get(shown, "day_before") ? "‹ " : "");
    screen_hotspot(&scores->screen, area_part(row, 0, 0, x, 1), screen_press, '[');
    x = area_text(row, x, 0, theme_strong, is_today ? "today" : day);
    screen_hotspot(&scores->screen, area_part(row, x, 0, 3, 1), screen_press, ']');
    return area_text(row, x, 0, theme_key, json_get(shown, "day_after") ? " ›" : "") + 2;
}

/* The filter, if the tab has one, and then what the board is. */
static void draw_board_heading(Scores *scores, ScoresPlace place, Area area)
{
    bool has_filter = json_text(json_first(place.boards), "title", NULL);
    if (has_filter)
        draw_choices(scores, &(Choices){place.boards, 0, place.board, scores_click_filter},
                     area_row(area, 0));
    const cJSON *shown = scores_shown(scores);
    Area row = area_row(area, has_filter);
    int x = json_get(shown, "day") ? draw_day(scores, shown, row) : 1;
    area_text(row, x, 0, theme_faint, json_text(shown, "about", ""));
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
    bool medal = scores->list == LIST_BOARD && index < COUNT_OF(medals);
    Pen rank = medal && index != scores->selected ? (Pen){style_fg(medals[index]), PEN_BOLD} : pen;
    area_printf(row, 1, 0, rank, medal ? " ★%2d" : "%4d", json_int(run, "round", index + 1));
    Buffer label = {0};
    const cJSON *game =
        catalog_find(scores->screen.client->games, "id", json_text(run, "game", ""));
    if (scores->list == LIST_OWN || scores->list == LIST_ROUNDS)
        buffer_printf(&label, "%s%s", catalog_title(game),
                      scores->list == LIST_ROUNDS ? " · " : "");
    if (json_text(run, "winner", NULL))
        buffer_printf(&label, "%s won", json_text(run, "winner", ""));
    else if (scores->list != LIST_OWN)
        catalog_add_names(&label, run);
    if (scores->list == LIST_BRANCHES) {
        buffer_add_text(&label, ", from ");
        runs_add_moment(&label, runs_parent_tick(run), json_int(run, "hz", 0));
    }
    buffer_add_text(&label,
                    runs_is_unfinished(run) && scores->list != LIST_ROUNDS ? " (unfinished)" : "");
    buffer_add_text(&label, scores_is_latest(scores, run) ? " (just now)" : "");
    if (scores->list == LIST_OWN && catalog_rules(run) < catalog_rules(game))
        buffer_add_text(&label, ", old rules");
    area_text(draw_columns(run, row, pen), 0, 0, pen, buffer_text(&label));
    buffer_free(&label);
}

static void draw_emptiness(Scores *scores, Area area)
{
    const cJSON *shown = scores_shown(scores);
    const char *note = json_text(shown, "note", "No runs here yet.");
    int y = max_int(0, area.height / 2 - 1);
    if (utf8_columns(note) <= area.width)
        area_text_centred(area, y++, theme_plain, note);
    else
        y = area_paragraph(area, 0, 0, theme_plain, note);
    if (!json_get(shown, "instead"))
        return;
    Buffer label = {0};
    buffer_printf(&label, "see %s", json_text(json_get(shown, "instead"), "title", "?"));
    int width = utf8_columns(buffer_text(&label)) + 2;
    Area hint = area_middle(area_row(area, min_int(y + 1, area.height - 1)), width, 1);
    widget_hint(hint, 0, "v", buffer_text(&label));
    screen_hotspot(&scores->screen, hint, screen_press, 'v');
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
    else if (count == 0 && (scores->list == LIST_BOARD ? scores->answered : !scores->asking))
        draw_emptiness(scores, area);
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
    if (scores->list == LIST_BRANCHES) {
        area_text(area, 1, 0, theme_strong, "Branches");
        area_text(area, 1, 1, theme_faint, "where others took this run over, and how they did");
        return;
    }
    if (scores->list == LIST_ROUNDS) {
        area_text(area, 1, 0, theme_strong, "Past rounds");
        area_text(area, 1, 1, theme_faint, "your place here is kept while you watch one");
        return;
    }
    ScoresPlace place = scores_place(scores);
    Choices tabs = {catalog_list(scores->boards, "groups"), OWN_TAB, place.tab, scores_click_tab};
    if (scores->boards || scores->list == LIST_OWN)
        draw_choices(scores, &tabs, area_row(area, 0));
    if (scores->list == LIST_BOARD)
        draw_board_heading(scores, place, area_part(area, 0, 1, area.width, 2));
    else if (!scores->every_game)
        record_view_draw(scores->record, scores->runs, catalog_low_score_wins(scores->game),
                         area_part(area, 1, 1, area.width - 2, 2));
    else
        area_text(area, 1, 1, theme_faint, "newest first");
}

void scores_view_draw(Screen *screen, Area whole)
{
    Scores *scores = (Scores *)screen;
    bool own = scores->list == LIST_OWN;
    Area inside = widget_panel(area_middle(area_inset(whole, 1, 0), MAX_WIDTH, SCORES_MAX_HEIGHT),
                               theme_accent,
                               scores->list == LIST_ROUNDS ? "This room"
                               : own && scores->every_game ? "Every game"
                                                           : catalog_title(scores->game));
    draw_heading(scores, inside);
    area_text(draw_columns(NULL, area_row(inside, HEADING_ROWS - 1), theme_faint), 0, 0,
              theme_faint, own || scores->list == LIST_ROUNDS ? "GAME" : "PLAYER");
    int foot = inside.height > 2 * (HEADING_ROWS + FOOT_ROWS) ? FOOT_ROWS : 0;
    draw_runs(scores, area_part(inside, 0, HEADING_ROWS, inside.width,
                                inside.height - HEADING_ROWS - foot));
    if (foot && scores_selection(scores))
        draw_detail(scores_selection(scores),
                    area_part(inside, 0, inside.height - foot, inside.width, foot));
}
