#include "client/screens/history_bar.h"

#include "client/link/runs.h"
#include "client/screens/theme.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_SPAN_SECONDS = 30,
    FIRST_SPAN_MOVES = 100,
    TIME_SIZE = 16,
    LABEL_COLUMNS = 7,
    LEAST_TRACK = 8
};

int history_bar_span(const FrameInfo *info)
{
    int span = info->hz ? FIRST_SPAN_SECONDS * info->hz : FIRST_SPAN_MOVES;
    while (span < info->length)
        span *= 2;
    return span;
}

/* Minutes, seconds and tenths; or the number of moves, in a turn-based game. */
static const char *format_time(int tick, int hz, char text[TIME_SIZE])
{
    if (hz)
        snprintf(text, TIME_SIZE, "%d:%02d.%d", tick / hz / 60, tick / hz % 60,
                 tick % hz * 10 / hz);
    else
        snprintf(text, TIME_SIZE, "%d", tick);
    return text;
}

int history_bar_tick_at(const FrameInfo *info, Area track, int x)
{
    int64_t last = max_int(1, track.width - 1);
    int64_t column = clamp_int(x - track.x, 0, (int)last);
    int span = history_bar_span(info);
    if (column > 0 && column >= last * info->length / span)
        return info->length;
    /* Rounded up, so that the marker is drawn under the pointer. */
    return min_int(info->length, (int)((column * span + last - 1) / last));
}

int history_bar_milestones(const ClientState *client, Milestone milestones[MAX_MILESTONES_SHOWN])
{
    const FrameInfo *info = &client->frame.info;
    const cJSON *fork =
        client_state_in_replay(client) ? cJSON_GetArrayItem(client->goals.rows, 0) : NULL;
    int count = 0;
    for (int i = 0; i < MAX_LATEST_TICKS && info->highlights.ticks[i] > 0; i++)
        milestones[count++] = (Milestone){info->highlights.ticks[i], MILESTONE_HIGHLIGHT};
    for (int i = 0; i < MAX_LATEST_TICKS && info->levels.ticks[i] > 0; i++)
        milestones[count++] = (Milestone){info->levels.ticks[i], MILESTONE_LEVEL};
    for (int i = 0; i < MAX_LATEST_TICKS && info->deaths.ticks[i] > 0; i++)
        milestones[count++] = (Milestone){info->deaths.ticks[i], MILESTONE_DEATH};
    if (info->parent_tick > 0)
        milestones[count++] = (Milestone){info->parent_tick, MILESTONE_FORK};
    for (; fork && count < MAX_MILESTONES_SHOWN; fork = fork->next)
        milestones[count++] = (Milestone){runs_parent_tick(fork), MILESTONE_FORK};
    return count;
}

static void draw_milestones(const ClientState *client, Area track)
{
    static const uint32_t glyphs[] = {U'*', U'▲', U'×', U'┳'};
    const Pen pens[] = {theme_warning, theme_good, theme_error, theme_warning};
    Milestone milestones[MAX_MILESTONES_SHOWN];
    int count = history_bar_milestones(client, milestones);
    int span = history_bar_span(&client->frame.info);
    for (int i = 0; i < count; i++)
        area_put(track, (int)((int64_t)(track.width - 1) * milestones[i].tick / span), 0,
                 glyphs[milestones[i].kind], pens[milestones[i].kind]);
}

static void draw_track(const ClientState *client, Area track)
{
    const FrameInfo *info = &client->frame.info;
    int64_t last = track.width - 1;
    int span = history_bar_span(info);
    int recorded = (int)(last * info->length / span);
    int shown = (int)(last * min_int(info->tick, info->length) / span);
    area_fill(track, U'─', theme_faint);
    area_fill(area_part(track, 0, 0, recorded + 1, 1), U'━', theme_accent);
    draw_milestones(client, track);
    area_put(track, shown, 0, U'●', theme_key);
}

static void draw_mode(const FrameInfo *info, Area label)
{
    char speed[TIME_SIZE];
    snprintf(speed, sizeof speed, "%g×", info->speed / (double)NORMAL_SPEED);
    bool is_usual = info->speed == NORMAL_SPEED;
    if (info->lead_in)
        area_text_right(label, 0, theme_warning, "ready…");
    else if (info->speed && (info->mode == MODE_REVIEW || (info->mode == MODE_REPLAY && !is_usual)))
        area_text_right(label, 0, theme_warning, info->again && is_usual ? "again" : speed);
    else
        area_text_right(label, 0, info->mode == MODE_LIVE ? theme_good : theme_warning,
                        mode_names[info->mode]);
}

Area history_bar_draw(const ClientState *client, const char *title, Area row)
{
    const FrameInfo *info = &client->frame.info;
    char shown[TIME_SIZE];
    char length[TIME_SIZE];
    char figures[3 * TIME_SIZE];
    snprintf(figures, sizeof figures, "%s%s / %s", info->hz ? "" : "move ",
             format_time(info->tick, info->hz, shown), format_time(info->length, info->hz, length));
    int left = area_text(area_part(row, 0, 0, row.width / 4, 1), 0, 0, theme_strong, title) + 1;
    draw_mode(info, row);
    Area rest = area_part(row, 0, 0, row.width - LABEL_COLUMNS, 1);
    if (rest.width - left - (int)strlen(figures) < LEAST_TRACK)
        snprintf(figures, sizeof figures, "%s", shown);
    /* Room is kept for the longest time, so that the track holds still under the mouse. */
    int right = area_text_right(rest, 0, theme_plain, figures) - 1 -
                max_int(0, (int)strlen(length) - (int)strlen(shown));
    Area track = area_part(row, left, 0, right - left, 1);
    draw_track(client, track);
    return track;
}
