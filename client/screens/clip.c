/* The seconds up to the moment shown, as a GIF in the user's folder. */
#include "client/link/files.h"
#include "client/link/room_request.h"
#include "client/link/run_file.h"
#include "client/screens/invitation.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <ctype.h>
#include <stdio.h>

enum { WIDTH = 72, HEIGHT = 9, ID_IN_NAME = 6, MS_PER_SECOND = 1000 };

typedef struct {
    Screen screen;
    int tick;
    char run[NAME_SIZE];
    bool is_drawn, is_public;
    double from, to; /* in seconds */
    Problem outcome; /* where the file is, or why it isn't; or empty */
    bool has_failed;
} ClipScreen;

static void fail(ClipScreen *clip, const cJSON *reply)
{
    clip->has_failed = true;
    problem_set(&clip->outcome, "There is no clip: %s.", link_reply_message(reply));
}

/* The id is the server's word, so only its letters and digits go into a path. */
static void write_file(ClipScreen *clip, const cJSON *reply)
{
    Buffer file = {0};
    Buffer path = {0};
    buffer_add_text(&path, "arcade-");
    for (int i = 0; i < ID_IN_NAME && isalnum((uint8_t)clip->run[i]); i++)
        buffer_add_char(&path, clip->run[i]);
    buffer_printf(&path, "-%d.gif", clip->tick);
    problem_set(&clip->outcome, "The server sent no GIF.");
    clip->has_failed =
        !run_file_add(&file, reply, "gif") || !files_save(path.bytes, &file, &clip->outcome);
    if (!clip->has_failed)
        problem_set(&clip->outcome, "Saved as %s in the current folder: %s.", path.bytes,
                    format_size((int64_t)file.size, (char[SIZE_TEXT_SIZE]){0}));
    buffer_free(&file);
    buffer_free(&path);
}

static void on_drawn(void *context, const cJSON *reply)
{
    ClipScreen *clip = context;
    clip->is_drawn = link_reply_ok(reply);
    clip->is_public = json_true(reply, "public");
    clip->from = (double)json_int(reply, "from_ms", 0) / (double)MS_PER_SECOND;
    clip->to = (double)json_int(reply, "to_ms", 0) / (double)MS_PER_SECOND;
    if (!clip->is_drawn)
        fail(clip, reply);
    else if (!clip->screen.client->reconnect.target.kiosk)
        write_file(clip, reply);
    else if (!clip->is_public)
        problem_set(&clip->outcome, "This game's clip has no link. Share, in a browser, saves it.");
    screen_redraw(&clip->screen);
}

/* At the very start there is nothing to look back on, so the clip is of the run's end. */
static void download(ClipScreen *clip, const char *run)
{
    snprintf(clip->run, sizeof clip->run, "%s", run);
    cJSON *request = room_request_run("download", clip->run);
    json_add_text(request, "format", "gif");
    cJSON_AddTrueToObject(request, "careful");
    if (clip->tick > 0)
        json_add_int(request, "tick", clip->tick);
    client_state_request(clip->screen.client, request, on_drawn, clip);
}

static void on_saved(void *context, const cJSON *reply)
{
    ClipScreen *clip = context;
    if (link_reply_ok(reply))
        download(clip, json_text(reply, "run", ""));
    else
        fail(clip, reply);
    screen_redraw(&clip->screen);
}

static int draw_line(Area area, int y, const char *about, Buffer *line)
{
    if (line->size) {
        y = area_paragraph(area, 0, y, theme_faint, about);
        y = area_paragraph(area, 2, y, theme_strong, line->bytes);
    }
    buffer_free(line);
    return y;
}

static void draw_other_ways(const ClipScreen *clip, Area area, int y)
{
    const ClientState *client = clip->screen.client;
    Buffer words = {0};
    Buffer line = {0};
    buffer_printf(&words, "/run/%s.gif?from=%.1f&to=%.1f", clip->run, clip->from, clip->to);
    if (clip->is_public)
        invitation_add_link(&line, client, words.bytes);
    y = draw_line(area, y, "Its link:", &line);
    buffer_truncate(&words, 0);
    buffer_printf(&words, "save %s clip.gif --from %.1f --to %.1f", clip->run, clip->from,
                  clip->to);
    if (!client->reconnect.target.kiosk)
        invitation_add_command(&line, &client->reconnect.target, words.bytes);
    draw_line(area, y, "For another range, change the seconds in:", &line);
    buffer_free(&words);
}

static void draw(Screen *screen, Area whole)
{
    const ClipScreen *clip = (ClipScreen *)screen;
    Area inside = widget_dialog(screen, whole, WIDTH, HEIGHT, "Clip");
    int y = 0;
    if (clip->outcome.text[0])
        y = area_paragraph(inside, 0, y, clip->has_failed ? theme_warning : theme_good,
                           clip->outcome.text) +
            1;
    else if (!clip->is_drawn)
        area_text(inside, 0, y, theme_faint, "Drawing…");
    if (clip->is_drawn && clip->to > clip->from)
        draw_other_ways(clip, inside, y);
}

static const Binding bindings[] = {
    {{INPUT_ESCAPE, 'q', 'm'}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

void clip_open(App *app)
{
    static const ScreenType type = {.size = sizeof(ClipScreen),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .draw = draw,
                                    .drawn = invitation_fetch};
    ClipScreen *clip = screen_open(app, &type);
    const Frame *replay = client_state_slow_replay(app->client);
    const char *run = replay ? json_text(replay->state, "run", NULL) : NULL;
    clip->tick = run ? json_int(replay->state, "last_tick", 0) : app->client->frame.info.tick;
    if (run)
        download(clip, run);
    else
        client_state_request(app->client, protocol_message("save"), on_saved, clip);
}
