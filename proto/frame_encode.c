/* Frames are the server's hot path, so they are printed straight into a buffer. */
#include "proto/frame.h"

#include "common/utf8.h"
#include "proto/frame_fields.h"

#include <string.h>

/* Starting a run costs about ten bytes, so repeating this many unchanged cells is cheaper. */
enum { MAX_BRIDGED_CELLS = 4 };

static void add_name(Buffer *out, const char *name)
{
    buffer_add(out, ",\"", 2);
    buffer_add_text(out, name);
    buffer_add(out, "\":", 2);
}

static void add_int(Buffer *out, const char *name, int64_t number)
{
    add_name(out, name);
    buffer_add_int(out, number);
}

static void add_info(Buffer *out, const FrameInfo *base, const FrameInfo *next)
{
    static const FrameInfo nothing;
    for (const FrameField *field = frame_fields; field->name; field++) {
        if ((base || field->optional) && !frame_field_differs(field, base ? base : &nothing, next))
            continue;
        add_name(out, field->name);
        field->write(field, next, out);
    }
}

/* Opens a list as `name` with its first element, and separates the later ones. */
static void add_separator(Buffer *out, bool *opened, const char *name, char bracket)
{
    if (*opened) {
        buffer_add_char(out, ',');
        return;
    }
    add_name(out, name);
    buffer_add_char(out, bracket);
    *opened = true;
}

static void add_point(Buffer *out, int x, int y)
{
    buffer_add_char(out, '[');
    buffer_add_int(out, x);
    buffer_add_char(out, ',');
    buffer_add_int(out, y);
}

static void add_run(Buffer *out, const Cell *row, int y, int start, int end, Style style)
{
    add_point(out, start, y);
    buffer_add(out, ",\"", 2);
    for (int x = start; x < end; x++) {
        if (row[x].glyph == '"' || row[x].glyph == '\\')
            buffer_add_char(out, '\\');
        utf8_add(out, row[x].glyph);
    }
    buffer_add_char(out, '"');
    if (style.fg != COLOUR_DEFAULT || style.bg != COLOUR_DEFAULT) {
        buffer_add_char(out, ',');
        buffer_add_int(out, style.fg);
    }
    if (style.bg != COLOUR_DEFAULT) {
        buffer_add_char(out, ',');
        buffer_add_int(out, style.bg);
    }
    buffer_add_char(out, ']');
}

/* The end of the run that starts with the changed cell at `start`. Spaces have no fg of their own,
 * so they fit any run with their bg. */
static int find_run(const Cell *before, const Cell *row, int width, int start, Style *style)
{
    Style tried = *style = row[start].style;
    bool inked = row[start].glyph != ' ';
    int end = start + 1;
    for (int x = end; x < width && x - end <= MAX_BRIDGED_CELLS; x++) {
        bool ink = row[x].glyph != ' ';
        if (row[x].style.bg != tried.bg || (ink && inked && row[x].style.fg != tried.fg))
            break;
        if (ink) {
            tried.fg = row[x].style.fg;
            inked = true;
        }
        if (!cell_equal(before[x], row[x])) {
            end = x + 1;
            *style = tried;
        }
    }
    return end;
}

/* The first changed cell from that one on, or `width`. */
static int find_change(const Cell *before, const Cell *row, int width, int x)
{
    enum { AT_ONCE = 4 };
    while (x + AT_ONCE <= width && memcmp(before + x, row + x, AT_ONCE * sizeof(Cell)) == 0)
        x += AT_ONCE;
    while (x < width && cell_equal(before[x], row[x]))
        x++;
    return x;
}

static void add_cells(Buffer *out, const Canvas *base, const Canvas *next)
{
    Canvas blanks = {0};
    if (!base)
        canvas_reset(&blanks, next->width, 1);
    bool opened = false;
    int width = next->width;
    for (int y = 0; y < next->height; y++) {
        const Cell *before = base ? base->cells + y * next->width : blanks.cells;
        const Cell *row = next->cells + y * next->width;
        if (memcmp(before, row, width * sizeof(Cell)) == 0)
            continue;
        for (int x = 0, end; (x = find_change(before, row, width, x)) < width; x = end) {
            Style style;
            end = find_run(before, row, width, x, &style);
            add_separator(out, &opened, "cells", '[');
            add_run(out, row, y, x, end, style);
        }
    }
    if (!base && !opened)
        add_separator(out, &opened, "cells", '[');
    if (opened)
        buffer_add_char(out, ']');
    canvas_free(&blanks);
}

static void add_screen(Buffer *out, const Canvas *base, const Canvas *next, int seats)
{
    if (!base) {
        add_int(out, "width", next->width);
        add_int(out, "height", next->height);
    }
    add_cells(out, base, next);
    if (base && memcmp(base->focus, next->focus, seats * sizeof(Point)) == 0)
        return;
    bool opened = false;
    for (int seat = 0; seat < seats; seat++) {
        add_separator(out, &opened, "focus", '[');
        add_point(out, next->focus[seat].x, next->focus[seat].y);
        buffer_add_char(out, ']');
    }
    if (opened)
        buffer_add_char(out, ']');
}

static void add_state(Buffer *out, const cJSON *base, const cJSON *next)
{
    bool opened = false;
    const cJSON *field;
    cJSON_ArrayForEach (field, next) {
        if (cJSON_Compare(json_get(base, field->string), field, true))
            continue;
        add_separator(out, &opened, "state", '{');
        json_print_text(out, field->string);
        buffer_add_char(out, ':');
        json_print(out, field);
    }
    if (opened)
        buffer_add_char(out, '}');
}

static void move_json(cJSON **to, cJSON **from)
{
    if (*to)
        cJSON_Delete(*to);
    *to = *from;
    *from = NULL;
}

void frame_take_over(Frame *frame, Frame *next, bool screen)
{
    frame->info = next->info;
    move_json(&frame->state, &next->state);
    move_json(&frame->notice, &next->notice);
    move_json(&frame->words, &next->words);
    if (!screen)
        return;
    Canvas old = frame->canvas;
    frame->canvas = next->canvas;
    next->canvas = old;
}

cJSON *frame_new_notice(NoticeKind kind, const char *title)
{
    cJSON *notice = cJSON_CreateObject();
    json_add_text(notice, "title", title);
    cJSON_AddArrayToObject(notice, "lines");
    json_add_text(notice, "kind", notice_names[kind]);
    return notice;
}

static bool is_same_size(const Frame *a, const Frame *b)
{
    return a->canvas.width == b->canvas.width && a->canvas.height == b->canvas.height;
}

/* Returns the size so far, for end_line to tell whether anything was added. */
static size_t add_seq(Buffer *out, const Frame *base, int64_t seq)
{
    add_int(out, "seq", seq);
    size_t bare = out->size;
    if (!base)
        buffer_add_text(out, ",\"full\":true");
    return bare;
}

static bool end_line(Buffer *out, size_t start, size_t bare)
{
    if (out->size == bare) {
        buffer_truncate(out, start);
        return false;
    }
    buffer_add(out, "}\n", 2);
    return true;
}

bool frame_encode(Buffer *out, const Frame *base, const Frame *next, View view, int64_t seq)
{
    if (base && view != VIEW_STATE && !is_same_size(base, next))
        base = NULL;
    size_t start = out->size;
    buffer_add_text(out, "{\"type\":\"frame\"");
    size_t bare = add_seq(out, base, seq);
    add_info(out, base ? &base->info : NULL, &next->info);
    if (!base || !json_equal(base->notice, next->notice)) {
        add_name(out, "notice");
        json_print(out, next->notice);
    }
    if (view != VIEW_STATE && !json_equal(base ? base->words : NULL, next->words)) {
        add_name(out, "words");
        json_print(out, next->words);
    }
    if (view != VIEW_STATE)
        add_screen(out, base ? &base->canvas : NULL, &next->canvas, next->info.seats);
    if (view_has_state(view))
        add_state(out, base ? base->state : NULL, next->state);
    return end_line(out, start, bare);
}

bool frame_encode_tile(Buffer *out, int slot, const Frame *base, const Frame *next)
{
    if (base && !is_same_size(base, next))
        base = NULL;
    size_t start = out->size;
    buffer_add_text(out, "{\"type\":\"tile\"");
    add_int(out, "slot", slot);
    size_t bare = add_seq(out, base, next->seq);
    if (slot == REPLAY_SLOT)
        add_info(out, base ? &base->info : NULL, &next->info);
    add_screen(out, base ? &base->canvas : NULL, &next->canvas,
               slot == REPLAY_SLOT ? next->info.seats : 0);
    add_state(out, base ? base->state : NULL, next->state);
    return end_line(out, start, bare);
}
