#include "proto/frame.h"

#include "common/utf8.h"
#include "proto/frame_fields.h"

enum { LAST_COLOUR = 255, MAX_STATE_FIELDS = 256 };

void frame_free(Frame *frame)
{
    canvas_free(&frame->canvas);
    cJSON_Delete(frame->state);
    cJSON_Delete(frame->notice);
    cJSON_Delete(frame->words);
    *frame = (Frame){0};
}

static void apply_run(Canvas *canvas, const cJSON *run)
{
    enum { X, Y, TEXT, FG, BG, PARTS };
    const cJSON *parts[PARTS] = {json_first(run)};
    for (int i = 1; i < PARTS && parts[i - 1]; i++)
        parts[i] = parts[i - 1]->next;
    int x = json_int_within(parts[X], 0, CANVAS_MAX_WIDTH, CANVAS_MAX_WIDTH);
    int y = json_int_within(parts[Y], 0, CANVAS_MAX_HEIGHT, CANVAS_MAX_HEIGHT);
    const char *text = cJSON_GetStringValue(parts[TEXT]);
    Style style = style_on(json_int_within(parts[FG], 0, LAST_COLOUR, COLOUR_DEFAULT),
                           json_int_within(parts[BG], 0, LAST_COLOUR, COLOUR_DEFAULT));
    for (; text && *text && canvas_contains(canvas, x, y); x++) {
        uint32_t glyph = utf8_next(&text);
        bool fits = !utf8_is_control(glyph) && utf8_code_columns(glyph) == 1;
        canvas_put(canvas, x, y, fits ? glyph : '?', style);
    }
}

static void apply_screen(Canvas *canvas, const cJSON *message)
{
    for (const cJSON *run = json_first(json_get(message, "cells")); run; run = run->next)
        apply_run(canvas, run);
    const cJSON *pair = json_first(json_get(message, "focus"));
    for (int seat = 0; pair && seat < CANVAS_MAX_FOCUS; seat++, pair = pair->next) {
        const cJSON *x = json_first(pair);
        Point *focus = &canvas->focus[seat];
        focus->x = json_int_within(x, 0, canvas->width - 1, focus->x);
        focus->y = json_int_within(x ? x->next : NULL, 0, canvas->height - 1, focus->y);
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
        frame->info.board = NO_BOARD;
        canvas_reset(&frame->canvas, clamp_int(json_int(message, "width", 0), 0, CANVAS_MAX_WIDTH),
                     clamp_int(json_int(message, "height", 0), 0, CANVAS_MAX_HEIGHT));
    } else if (!frame->whole || seq != frame->seq + 1) {
        frame->whole = false;
        return false;
    }
    frame->whole = true;
    frame->seq = seq;
    for (const FrameField *field = frame_fields; field->name; field++) {
        const cJSON *item = json_get(message, field->name);
        if (item)
            field->read(field, &frame->info, item);
    }
    const cJSON *notice = json_get(message, "notice");
    if (notice) {
        cJSON_Delete(frame->notice);
        frame->notice = cJSON_IsObject(notice) ? cJSON_Duplicate(notice, true) : NULL;
    }
    const cJSON *words = json_get(message, "words");
    if (words) {
        cJSON_Delete(frame->words);
        frame->words = cJSON_IsString(words) ? cJSON_Duplicate(words, false) : NULL;
    }
    apply_screen(&frame->canvas, message);
    apply_state(frame, json_get(message, "state"));
    return true;
}

int frame_tile_slot(const cJSON *message)
{
    return json_int_within(json_get(message, "slot"), 0, TILE_SLOTS - 1, -1);
}

bool frame_tile_is_listed(const cJSON *director, int slot)
{
    for (const cJSON *item = json_first(json_get(director, "tiles")); item; item = item->next)
        if (json_int_within(item, 0, TILE_SLOTS - 1, -1) == slot)
            return true;
    return false;
}
