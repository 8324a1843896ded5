/* A replay as asciicast v2: a header, then a line of terminal output for each change. */
#include "common/utf8.h"
#include "server/commands/commands.h"
#include "server/commands/replay_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* So that a player that loops, or exits, shows the ending first. */
enum { LINGER_MS = 2000, MS_PER_SECOND = 1000 };

static void print_line(cJSON *value)
{
    Buffer line = {0};
    json_finish_line(&line, value);
    fputs(line.bytes, stdout);
    buffer_free(&line);
}

static void print_header(const Replay *replay, const Canvas *canvas)
{
    Buffer title = {0};
    buffer_add_text(&title, replay->timeline.setup.game->title);
    for (int i = 0; i < replay->label.name_count; i++)
        buffer_printf(&title, "%s%s", i ? ", " : ", played by ", replay->label.names[i]);
    cJSON *header = cJSON_CreateObject();
    json_add_int(header, "version", 2);
    json_add_int(header, "width", canvas->width);
    json_add_int(header, "height", canvas->height + 1);
    json_add_int(header, "timestamp", replay->label.time);
    json_add_text(header, "title", title.bytes);
    json_add_text(cJSON_AddObjectToObject(header, "env"), "TERM", "xterm-256color");
    print_line(header);
    buffer_free(&title);
}

/* Empties `output`. */
static void print_event(int64_t ms, Buffer *output)
{
    if (output->size == 0)
        return;
    Buffer quoted = {0};
    json_print_text(&quoted, output->bytes);
    printf("[%lld.%03d, \"o\", %s]\n", (long long)(ms / MS_PER_SECOND), (int)(ms % MS_PER_SECOND),
           quoted.bytes);
    buffer_free(&quoted);
    buffer_truncate(output, 0);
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

static void print_cast(const Replay *replay)
{
    const Timeline *timeline = &replay->timeline;
    Canvas canvases[2] = {0};
    Buffer output = {0};
    Playhead head;
    int64_t ms = 0;
    playhead_init(&head, timeline);
    buffer_add_text(&output, "\033[?25l\033[0m\033[H\033[2J");
    do {
        Canvas *canvas = &canvases[head.tick % 2];
        timeline->setup.game->draw(head.state, canvas);
        if (head.tick == 0)
            print_header(replay, canvas);
        add_changes(&output, &canvases[1 - head.tick % 2], canvas);
        ms = (int64_t)head.tick * MS_PER_SECOND / timeline_pace_hz(timeline);
        print_event(ms, &output);
    } while (head.tick < timeline->length && timeline_advance(timeline, &head));
    buffer_printf(&output, "\033[%d;1H\033[?25h", canvases[0].height + 1);
    print_event(ms + LINGER_MS, &output);
    playhead_free(&head);
    buffer_free(&output);
    canvas_free(&canvases[0]);
    canvas_free(&canvases[1]);
}

int command_cast(const Config *config)
{
    Replay replay;
    Problem problem;
    if (!replay_file_load(config->operands[0], &replay, &problem))
        return command_fail(&problem, EXIT_FAILURE);
    print_cast(&replay);
    timeline_free(&replay.timeline);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    problem_set(&problem, "can't write the cast: %s", strerror(errno));
    return command_fail(&problem, EXIT_FAILURE);
}
