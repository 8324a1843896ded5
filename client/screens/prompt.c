/* Typing on the last row: a line of chat, or the name of someone to kick. */
#include "client/screens/chat_view.h"
#include "client/screens/field.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <string.h>

typedef struct {
    Screen screen;
    const char *request, *argument; /* the type of what is sent, and the field for the text */
    Field field;
} Prompt;

static void draw(Screen *screen, Area whole)
{
    if (chat_view_columns(screen->client, whole.width) == 0)
        chat_view_draw_over(screen->client, whole);
}

static void draw_footer(Screen *screen, Area row)
{
    const Field *field = &((Prompt *)screen)->field;
    int x = area_printf(row, 0, 0, theme_key, "%s: ", ((Prompt *)screen)->request);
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
        cJSON *request = protocol_message(prompt->request);
        json_add_text(request, prompt->argument, text);
        screen_request(screen, request);
    }
    screen_close(screen);
}

static const Binding bindings[] = {
    {{INPUT_ENTER}, send_line, NULL, "enter", "send", NULL},
    {{INPUT_ESCAPE}, screen_close, NULL, "esc", "cancel", NULL},
    {.run = NULL},
};

static void open_prompt(App *app, const char *request, const char *argument)
{
    static const ScreenType type = {.size = sizeof(Prompt),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw = draw,
                                    .draw_footer = draw_footer};
    Prompt *prompt = screen_open(app, &type);
    prompt->request = request;
    prompt->argument = argument;
}

void chat_open(App *app)
{
    open_prompt(app, "say", "text");
}

void kick_open(App *app)
{
    open_prompt(app, "kick", "name");
}
