#include "server/history/cast.h"

#include "common/utf8.h"

/* So that a player that loops, or exits, shows the ending first. */
enum { LINGER_MS = 2000, MS_PER_SECOND = 1000 };

static void add_header(Buffer *out, const Timeline *timeline, const RunLabel *label,
                       const Canvas *canvas)
{
    Buffer title = {0};
    buffer_add_text(&title, timeline->setup.game->title);
    for (int i = 0; i < label->name_count; i++)
        buffer_printf(&title, "%s%s", i ? ", " : ", played by ", label->names[i]);
    cJSON *header = cJSON_CreateObject();
    json_add_int(header, "version", 2);
    json_add_int(header, "width", canvas->width);
    json_add_int(header, "height", canvas->height + 1);
    json_add_int(header, "timestamp", label->time);
    json_add_text(header, "title", title.bytes);
    json_add_text(cJSON_AddObjectToObject(header, "env"), "TERM", "xterm-256color");
    json_finish_line(out, header);
    buffer_free(&title);
}

/* Frees `output`. */
static void add_event(Buffer *out, int64_t ms, Buffer *output)
{
    if (output->size > 0) {
        buffer_printf(out, "[%lld.%03d, \"o\", ", (long long)(ms / MS_PER_SECOND),
                      (int)(ms % MS_PER_SECOND));
        json_print_text(out, output->bytes);
        buffer_add_text(out, "]\n");
    }
    buffer_free(output);
}

static void change_pen(Buffer *output, Style *pen, Style style)
{
    if (style.fg != pen->fg)
        buffer_printf(output, style.fg == COLOUR_DEFAULT ? "\033[39m" : "\033[38;5;%dm", style.fg);
    if (style.bg != pen->bg)
        buffer_printf(output, style.bg == COLOUR_DEFAULT ? "\033[49m" : "\033[48;5;%dm", style.bg);
    *pen = style;
}

static void add_changes(Buffer *output, const Canvas *before, const Canvas *after)
{
    Style pen = style_fg(COLOUR_DEFAULT);
    for (int y = 0; y < after->height; y++) {
        for (int x = 0, cursor = -1; x < after->width; x++) {
            Cell cell = canvas_get(after, x, y);
            if (cell_equal(cell, canvas_get(before, x, y)))
                continue;
            if (x != cursor)
                buffer_printf(output, "\033[%d;%dH", y + 1, x + 1);
            change_pen(output, &pen, cell.style);
            utf8_add(output, cell.glyph);
            cursor = x + 1;
        }
    }
    change_pen(output, &pen, style_fg(COLOUR_DEFAULT));
}

bool cast_writer_begin(CastWriter *writer, const Timeline *timeline, const RunLabel *label,
                       CastRange range, Buffer *out, Problem *problem)
{
    int length = timeline->log.length;
    int seconds = length / timeline_pace_hz(timeline);
    int first = timeline_tick_at(timeline, range.from);
    if (range.to <= range.from)
        return problem_set(problem, "the cast must end later than it begins");
    if (first > length)
        return problem_set(problem, "the cast would begin after the run, which lasts %d:%02d",
                           seconds / 60, seconds % 60);
    *writer = (CastWriter){timeline, .label = label, .first = first,
                           .last = min_int(length, timeline_tick_at(timeline, range.to))};
    playhead_init(&writer->head, timeline);
    Canvas canvas = {0};
    timeline->setup.game->draw(writer->head.state, &canvas);
    add_header(out, timeline, label, &canvas);
    canvas_free(&canvas);
    return true;
}

static void add_picture(CastWriter *writer, Buffer *out)
{
    int ticks = writer->head.tick - writer->first;
    int64_t ms = (int64_t)ticks * MS_PER_SECOND / timeline_pace_hz(writer->timeline);
    const char *names[MAX_SEATS];
    Canvas canvas = {.names =
                         label_board_names(writer->label, writer->timeline->setup.seats, names)};
    Buffer output = {0};
    if (ticks == 0)
        buffer_add_text(&output, "\033[?25l\033[0m\033[H\033[2J");
    writer->timeline->setup.game->draw(writer->head.state, &canvas);
    add_changes(&output, &writer->shown, &canvas);
    add_event(out, ms, &output);
    canvas_free(&writer->shown);
    writer->shown = canvas;
    writer->shown.names = NULL;
    writer->finished = writer->head.tick == writer->last;
    if (writer->finished)
        buffer_printf(&output, "\033[%d;1H\033[?25h", canvas.height + 1);
    add_event(out, ms + LINGER_MS, &output);
}

bool cast_writer_add(CastWriter *writer, int ticks, Buffer *out)
{
    for (; ticks > 0 && !writer->finished; ticks--) {
        if (writer->head.tick >= writer->first)
            add_picture(writer, out);
        if (!writer->finished &&
            (timeline_outcome(writer->timeline, &writer->head).status != GAME_PLAYING ||
             !timeline_advance(writer->timeline, &writer->head)))
            return false;
    }
    return true;
}

void cast_writer_free(CastWriter *writer)
{
    playhead_free(&writer->head);
    canvas_free(&writer->shown);
}
