/* Typing on the last row: lines of chat, under what has been said, or a new name. */
#include "client/screens/chat_view.h"
#include "client/screens/field.h"
#include "client/screens/playing.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

enum { SCROLL_ROWS = 3 };

typedef struct {
    Screen screen;
    int scroll;      /* rows back from the last */
    bool was_urgent; /* when it was last drawn */
    Field field;
    const char *label;
} Prompt;

static bool is_blank(const Screen *screen)
{
    const char *text = ((const Prompt *)screen)->field.text;
    return !text[strspn(text, " ")];
}

/* The last row is taken, so a toast goes on the one above. */
static void draw_toast(Screen *screen, Area whole)
{
    Area row = area_row(whole, whole.height - 1);
    if (screen->app->toast[0])
        area_fill(row, ' ', theme_plain);
    widget_toast(area_inset(row, 1, 0), screen->app);
}

/* Whether the board is being played against the clock. */
static bool is_urgent(const Screen *screen)
{
    return playing_is_under_way(screen->client) && screen->client->frame.info.hz > 0;
}

/* What has been said gives way to such a game, until Page Up asks for it. */
static void draw_chat(Screen *screen, Area whole)
{
    Prompt *prompt = (Prompt *)screen;
    int *scroll = &prompt->scroll;
    if (is_urgent(screen) && !prompt->was_urgent)
        *scroll = 0;
    prompt->was_urgent = is_urgent(screen);
    bool covers =
        *scroll > 0 || (chat_view_columns(screen->client, whole.width) == 0 && !is_urgent(screen));
    if (covers)
        chat_view_draw_over(screen->client, whole, scroll);
    if (!covers || screen->app->unsent[0])
        draw_toast(screen, whole);
}

static void draw_footer(Screen *screen, Area row)
{
    const Field *field = &((Prompt *)screen)->field;
    int x = area_text(row, 0, 0, theme_key, ((Prompt *)screen)->label);
    field_draw(field, area_part(row, x, 0, row.width, 1), theme_plain);
    if (!field->text[0])
        widget_hints(row, x + 3, screen);
}

static void take_input(Screen *screen, const Input *input)
{
    field_input(&((Prompt *)screen)->field, input);
}

static void take_chat_input(Screen *screen, const Input *input);

/* A line that didn't get through comes back to be sent again, now or with the next `i`. */
static void on_said(void *context, const cJSON *reply)
{
    App *app = context;
    Screen *top = screen_top(app);
    app_toast_refusal(app, reply);
    if (!link_reply_ok(reply) && top && top->type->input == take_chat_input && is_blank(top))
        field_set(&((Prompt *)top)->field, app->unsent);
    if (link_reply_ok(reply) && json_int64(reply, "id", -1) == app->unsent_id)
        app->unsent[0] = '\0';
}

/* The keys stay with the chat, so that a second line is not taken for commands. */
static void say(Screen *screen)
{
    App *app = screen->app;
    Field *field = &((Prompt *)screen)->field;
    cJSON *request = protocol_message("say");
    json_add_text(request, "text", field->text);
    snprintf(app->unsent, sizeof app->unsent, "%s", field->text);
    app->unsent_id = screen->client->reconnect.link.next_id;
    app->toast[0] = '\0';
    field_set(field, "");
    client_state_request(screen->client, request, on_said, app);
}

static void cancel(Screen *screen)
{
    screen->app->unsent[0] = '\0';
    screen_close(screen);
}

/* With nothing typed, a player's arrow goes back to the game, and steers it. */
static bool steers(const Screen *screen)
{
    return is_blank(screen) && playing_is_under_way(screen->client);
}

static void take_chat_input(Screen *screen, const Input *input)
{
    uint32_t key = input_plain_key(input);
    if (key < INPUT_LEFT || key > INPUT_DOWN || !steers(screen)) {
        take_input(screen, input);
        return;
    }
    screen_close(screen);
    Input meant = keymap_apply(screen->app->keymap, *input);
    playing_send_key(screen_top(screen->app), &meant);
}

static bool has_lines(const Screen *screen)
{
    return screen->client->chat_count > 0;
}

static bool arrows_scroll(const Screen *screen)
{
    return has_lines(screen) && !playing_is_under_way(screen->client);
}

static bool hides_lines(const Screen *screen)
{
    return has_lines(screen) && playing_is_under_way(screen->client);
}

static void scroll_back(Screen *screen)
{
    ((Prompt *)screen)->scroll += SCROLL_ROWS;
}

static void scroll_on(Screen *screen)
{
    int *scroll = &((Prompt *)screen)->scroll;
    *scroll = max_int(0, *scroll - SCROLL_ROWS);
}

static const Binding chat_bindings[] = {
    {{INPUT_ENTER}, screen_close, is_blank, NULL, NULL, NULL},
    {{INPUT_ENTER}, say, NULL, NULL, NULL, NULL},
    {{INPUT_ESCAPE}, cancel, NULL, "esc", "back to the game", NULL},
    {{INPUT_UP}, scroll_back, arrows_scroll, "↑↓", "scroll", NULL},
    {{INPUT_DOWN}, scroll_on, arrows_scroll, NULL, NULL, NULL},
    {{INPUT_PAGE_UP}, scroll_back, hides_lines, "pgup", "what was said", NULL},
    {{INPUT_PAGE_UP}, scroll_back, has_lines, NULL, NULL, NULL},
    {{INPUT_PAGE_DOWN}, scroll_on, has_lines, NULL, NULL, NULL},
    {.run = NULL},
};

void chat_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Prompt),
                                    .dialog = true,
                                    .bindings = chat_bindings,
                                    .input = take_chat_input,
                                    .draw = draw_chat,
                                    .may_close = is_blank,
                                    .draw_footer = draw_footer};
    Prompt *prompt = screen_open(app, &type);
    prompt->label = "say: ";
    field_set(&prompt->field, app->unsent);
}

static void ask_for_name(Screen *screen)
{
    cJSON *request = protocol_message("rename");
    json_add_text(request, "name", ((Prompt *)screen)->field.text);
    screen_await(screen, request, screen_close_keeping_toast);
}

/* The reply waits for the disk, but the name is ours as soon as the server says so. */
static void take_name_event(Screen *screen, const char *type, const cJSON *event)
{
    (void)event;
    if (screen->waiting && strcmp(type, "renamed") == 0)
        screen_close_keeping_toast(screen);
}

static const Binding name_bindings[] = {
    {{INPUT_ENTER}, screen_close, is_blank, "enter", "send", NULL},
    {{INPUT_ENTER}, ask_for_name, NULL, NULL, NULL, NULL},
    {{INPUT_ESCAPE}, screen_close, NULL, "esc", "cancel", NULL},
    {.run = NULL},
};

void rename_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Prompt),
                                    .dialog = true,
                                    .bindings = name_bindings,
                                    .input = take_input,
                                    .draw = draw_toast,
                                    .event = take_name_event,
                                    .draw_footer = draw_footer};
    ((Prompt *)screen_open(app, &type))->label = "your name: ";
}
