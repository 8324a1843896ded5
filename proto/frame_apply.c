#include "proto/frame.h"

#include "common/utf8.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Generous bounds, chosen so that a client's arithmetic on these numbers can't overflow. */
enum { MAX_TICK = 100 * MAX_RUN_TICKS, MAX_HZ = 1000, LAST_COLOUR = 255, MAX_STATE_FIELDS = 256 };

void frame_free(Frame *frame)
{
    canvas_free(&frame->canvas);
    cJSON_Delete(frame->state);
    *frame = (Frame){0};
}

static int int_or(const cJSON *item, int low, int high, int fallback)
{
    int64_t value = fallback;
    json_to_int(item, low, high, &value);
    return (int)value;
}

static int word_or(const cJSON *item, const char *const names[], int fallback)
{
    int index = protocol_find_word(names, cJSON_GetStringValue(item));
    return index < 0 ? fallback : index;
}

static const cJSON *first_of(const cJSON *array)
{
    return array && cJSON_IsArray(array) ? array->child : NULL;
}

static void apply_scores(FrameInfo *info, const cJSON *scores)
{
    info->seats = 0;
    for (const cJSON *item = first_of(scores); item && info->seats < MAX_SEATS; item = item->next)
        info->scores[info->seats++] = int_or(item, INT_MIN, INT_MAX, 0);
}

static void apply_votes(Tally tallies[MAX_SEATS], const cJSON *votes)
{
    memset(tallies, 0, MAX_SEATS * sizeof(Tally));
    const cJSON *counts = first_of(votes);
    for (int seat = 0; counts && seat < MAX_SEATS; seat++, counts = counts->next) {
        const cJSON *item = cJSON_IsObject(counts) ? counts->child : NULL;
        for (int i = 0; item && i < MAX_VOTED_KEYS; i++, item = item->next) {
            snprintf(tallies[seat].keys[i].key, KEY_SIZE, "%s", item->string);
            tallies[seat].keys[i].count = int_or(item, 0, INT_MAX / MAX_VOTED_KEYS, 0);
        }
    }
}

static void apply_info(FrameInfo *info, const cJSON *message)
{
    info->tick = int_or(json_get(message, "tick"), 0, MAX_TICK, info->tick);
    info->length = int_or(json_get(message, "length"), 0, MAX_TICK, info->length);
    info->hz = int_or(json_get(message, "hz"), 0, MAX_HZ, info->hz);
    info->status = word_or(json_get(message, "status"), status_names, info->status);
    info->mode = word_or(json_get(message, "mode"), mode_names, info->mode);
    if (json_get(message, "lead_in"))
        info->lead_in = json_true(message, "lead_in");
    if (json_get(message, "winner"))
        info->winner = int_or(json_get(message, "winner"), 0, MAX_SEATS - 1, NO_SEAT);
    if (json_get(message, "scores"))
        apply_scores(info, json_get(message, "scores"));
    if (json_get(message, "marks"))
        info->marks = protocol_marks_from_json(json_get(message, "marks"));
    if (json_get(message, "votes")) {
        info->voting = cJSON_IsArray(json_get(message, "votes"));
        apply_votes(info->votes, json_get(message, "votes"));
    }
}

static void apply_party_info(FrameInfo *info, const cJSON *message)
{
    info->countdown = int_or(json_get(message, "countdown"), 0, MAX_COUNTDOWN, info->countdown);
    info->vote_seconds =
        int_or(json_get(message, "vote_seconds"), 0, MAX_VOTE_MS, info->vote_seconds);
    if (json_get(message, "running_votes"))
        apply_votes(info->running_votes, json_get(message, "running_votes"));
    if (json_get(message, "out"))
        info->out = 0;
    for (const cJSON *seat = first_of(json_get(message, "out")); seat; seat = seat->next)
        info->out |= 1U << int_or(seat, 0, MAX_SEATS - 1, MAX_SEATS);
}

static void apply_moments(Moments *moments, const cJSON *ticks)
{
    if (!ticks)
        return;
    *moments = (Moments){0};
    const cJSON *tick = first_of(ticks);
    for (int i = 0; tick && i < MAX_MOMENTS; i++, tick = tick->next)
        moments->ticks[i] = int_or(tick, 0, MAX_TICK, 0);
}

static void apply_practice_info(FrameInfo *info, const cJSON *message)
{
    apply_moments(&info->deaths, json_get(message, "deaths"));
    apply_moments(&info->levels, json_get(message, "levels"));
    info->parent_tick = int_or(json_get(message, "parent_tick"), 0, MAX_TICK, info->parent_tick);
    info->played_ms = int_or(json_get(message, "played_ms"), 0, INT_MAX, info->played_ms);
    info->par = int_or(json_get(message, "par"), 0, MAX_TICK, info->par);
    const cJSON *ghost = json_get(message, "ghost");
    if (!ghost)
        return;
    snprintf(info->ghost, sizeof info->ghost, "%s", json_text(ghost, "name", ""));
    info->ghost_score = json_int(ghost, "score", 0);
}

static void apply_run(Canvas *canvas, const cJSON *run)
{
    enum { X, Y, TEXT, FG, BG, PARTS };
    const cJSON *parts[PARTS] = {first_of(run)};
    for (int i = 1; i < PARTS && parts[i - 1]; i++)
        parts[i] = parts[i - 1]->next;
    int x = int_or(parts[X], 0, CANVAS_MAX_WIDTH, CANVAS_MAX_WIDTH);
    int y = int_or(parts[Y], 0, CANVAS_MAX_HEIGHT, CANVAS_MAX_HEIGHT);
    const char *text = cJSON_GetStringValue(parts[TEXT]);
    Style style = style_on(int_or(parts[FG], 0, LAST_COLOUR, COLOUR_DEFAULT),
                           int_or(parts[BG], 0, LAST_COLOUR, COLOUR_DEFAULT));
    for (; text && *text && canvas_contains(canvas, x, y); x++) {
        uint32_t glyph = utf8_next(&text);
        bool fits = !utf8_is_control(glyph) && utf8_code_columns(glyph) == 1;
        canvas_put(canvas, x, y, fits ? glyph : '?', style);
    }
}

static void apply_screen(Canvas *canvas, const cJSON *message)
{
    for (const cJSON *run = first_of(json_get(message, "cells")); run; run = run->next)
        apply_run(canvas, run);
    const cJSON *pair = first_of(json_get(message, "focus"));
    for (int seat = 0; pair && seat < CANVAS_MAX_FOCUS; seat++, pair = pair->next) {
        const cJSON *x = first_of(pair);
        Point *focus = &canvas->focus[seat];
        focus->x = int_or(x, 0, canvas->width - 1, focus->x);
        focus->y = int_or(x ? x->next : NULL, 0, canvas->height - 1, focus->y);
    }
}

static void apply_state(Frame *frame, const cJSON *changes)
{
    if (!changes || !cJSON_IsObject(changes))
        return;
    if (!frame->state)
        frame->state = cJSON_CreateObject();
    for (const cJSON *field = changes->child; field; field = field->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(frame->state, field->string);
        if (cJSON_GetArraySize(frame->state) < MAX_STATE_FIELDS)
            cJSON_AddItemToObject(frame->state, field->string, cJSON_Duplicate(field, true));
    }
}

bool frame_apply(Frame *frame, const cJSON *message)
{
    int64_t seq = json_int64(message, "seq", -1);
    if (json_true(message, "full")) {
        frame_free(frame);
        frame->info.winner = NO_SEAT;
        canvas_reset(&frame->canvas, clamp_int(json_int(message, "width", 0), 0, CANVAS_MAX_WIDTH),
                     clamp_int(json_int(message, "height", 0), 0, CANVAS_MAX_HEIGHT));
    } else if (!frame->whole || seq != frame->seq + 1) {
        frame->whole = false;
        return false;
    }
    frame->whole = true;
    frame->seq = seq;
    apply_info(&frame->info, message);
    apply_party_info(&frame->info, message);
    apply_practice_info(&frame->info, message);
    apply_screen(&frame->canvas, message);
    apply_state(frame, json_get(message, "state"));
    return true;
}
