#include "client/screens/record_view.h"

#include "client/link/catalog.h"
#include "client/link/runs.h"
#include "client/screens/theme.h"
#include "common/json.h"
#include "proto/protocol.h"

enum { CHART_RUNS = 30 };

static int draw_bests(const cJSON *bests, const char *label, Area row, int start)
{
    int x = start;
    for (int board = 0; board_names[board]; board++) {
        const cJSON *best = json_get(bests, board_names[board]);
        if (json_int(best, "score", 0) == 0)
            continue;
        x = area_printf(row, x, 0, theme_faint, "%s%s%s ", x ? " · " : "", x == start ? label : "",
                        board_names[board]);
        x = area_printf(row, x, 0, theme_strong, "%d", json_int(best, "score", 0));
        x = area_printf(row, x, 0, theme_faint, " (rank %d)", json_int(best, "rank", 0));
    }
    return x;
}

static void draw_record(const cJSON *record, Area row)
{
    int x = draw_bests(json_get(record, "bests"), "best: ", row, 0);
    x = draw_bests(json_get(record, "earlier_bests"),
                   x ? "earlier rules: " : "best under earlier rules: ", row, x);
    if (x == 0 && record)
        area_text(row, 0, 0, theme_faint, "no best yet");
}

/* A puzzle that was given up has no score, and scores under other rules than the latest run's
 * don't compare. Returns how many there are, the newest first. */
static int find_scores(const cJSON *runs, bool low_wins, int scores[CHART_RUNS])
{
    int count = 0;
    for (const cJSON *run = cJSON_GetArrayItem(runs, 0); run && count < CHART_RUNS;
         run = run->next) {
        int status = protocol_find_word(status_names, json_text(run, "status", NULL));
        if ((status == STATUS_WON || (status == STATUS_LOST && !low_wins)) &&
            catalog_rules(run) == catalog_rules(runs->child))
            scores[count++] = max_int(0, runs_score(run));
    }
    return count;
}

static void draw_chart(const cJSON *runs, bool low_wins, Area row)
{
    static const uint32_t bars[] = {U'▁', U'▂', U'▃', U'▄', U'▅', U'▆', U'▇', U'█'};
    int scores[CHART_RUNS];
    int count = find_scores(runs, low_wins, scores);
    if (count == 0)
        return;
    int lowest = scores[0];
    int highest = scores[0];
    for (int i = 0; i < count; i++) {
        lowest = min_int(lowest, scores[i]);
        highest = max_int(highest, scores[i]);
    }
    int x = area_text(row, 0, 0, theme_faint, "recent: ");
    for (int i = count - 1; i >= 0; i--)
        area_put(row, x++, 0, bars[(int64_t)scores[i] * (COUNT_OF(bars) - 1) / max_int(1, highest)],
                 scores[i] == (low_wins ? lowest : highest) ? theme_good : theme_accent);
    area_printf(row, x + 1, 0, theme_faint, "%d to %d", lowest, highest);
}

void record_view_draw(const cJSON *record, const cJSON *runs, bool low_wins, Area area)
{
    draw_record(record, area_row(area, 0));
    Area row = area_row(area, 1);
    int streak = json_int(record, "streak", 0);
    Buffer text = {0};
    if (streak > 0)
        buffer_printf(&text, " daily streak: %d %s", streak, streak == 1 ? "day" : "days");
    row.width = area_text_right(row, 0, theme_warning, buffer_text(&text));
    buffer_free(&text);
    draw_chart(runs, low_wins, row);
}
