/* Typing on the last row: a line of chat, under what has been said, or a new name. */
#include "client/screens/chat_view.h"
#include "client/screens/field.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <string.h>

enum { SCROLL_ROWS = 3 };

typedef struct {
    Screen screen;
    int scroll; /* rows back from the last */
    Field field;
    const char *label, *type, *about; /* the last two are the request and its field */
} Prompt;

static void draw(Screen *screen, Area whole)
{
    int *scroll = &((Prompt *)screen)->scroll;
    if (*scroll > 0 || chat_view_columns(screen->client, whole.width) == 0)
        chat_view_draw_over(screen->client, whole, scroll);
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

static void send_line(Screen *screen)
{
    const Prompt *prompt = (Prompt *)screen;
    const char *text = prompt->field.text;
    if (text[strspn(text, " ")]) {
        cJSON *request = protocol_message(prompt->type);
        json_add_text(request, prompt->about, text);
        screen_request(screen, request);
    }
    screen_close(screen);
}

static bool has_lines(const Screen *screen)
{
    return screen->client->chat_count > 0;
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

static const Binding bindings[] = {
    {{INPUT_ENTER}, send_line, NULL, "enter", "send", NULL},
    {{INPUT_ESCAPE}, screen_close, NULL, "esc", "cancel", NULL},
    {{INPUT_UP, INPUT_PAGE_UP}, scroll_back, has_lines, "↑↓", "scroll", NULL},
    {{INPUT_DOWN, INPUT_PAGE_DOWN}, scroll_on, has_lines, NULL, NULL, NULL},
    {.run = NULL},
};

static void open_prompt(App *app, const char *label, const char *request, const char *about)
{
    static const ScreenType type = {.size = sizeof(Prompt),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw = draw,
                                    .draw_footer = draw_footer};
    Prompt *prompt = screen_open(app, &type);
    prompt->label = label;
    prompt->type = request;
    prompt->about = about;
}

void chat_open(App *app)
{
    open_prompt(app, "say: ", "say", "text");
}

void rename_open(App *app)
{
    open_prompt(app, "your name: ", "rename", "name");
}
