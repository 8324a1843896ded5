/* Typing a line of chat, under what was said last. */
#include "client/screens/field.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <string.h>

enum { MAX_WIDTH = 80, MAX_ROWS = 6 };

typedef struct {
    Screen screen;
    Field field;
} Chat;

/* Returns the row after the last. */
static int draw_lines(const Session *session, Area area, int y)
{
    for (int i = 0; i < session->chat_count; i++) {
        const ChatLine *line = &session->chat[i];
        bool own = strcmp(line->name, session->name) == 0;
        int x = area_printf(area, 0, y, own ? theme_good : theme_accent, "%s: ", line->name);
        y = max_int(y + 1, area_paragraph(area, x, y, theme_plain, line->text));
    }
    return y;
}

static void draw(Screen *screen, Area whole)
{
    Area box = area_part(whole, 0, 0, MAX_WIDTH, whole.height);
    int rows = draw_lines(screen->session, area_part(box, 0, 0, box.width - 4, 0), 0);
    if (rows == 0)
        return;
    int height = min_int(rows, MAX_ROWS) + 2;
    box = area_part(box, 0, box.height - height, box.width, height);
    Area inside = widget_panel(box, theme_faint, "Chat");
    draw_lines(screen->session, inside, inside.height - rows);
}

static void draw_footer(Screen *screen, Area row)
{
    const Field *field = &((Chat *)screen)->field;
    int x = area_text(row, 0, 0, theme_key, "say: ");
    field_draw(field, area_part(row, x, 0, row.width, 1), theme_plain);
    if (!field->text[0])
        widget_hints(row, x + 3, screen);
}

static void take_input(Screen *screen, const Input *input)
{
    field_input(&((Chat *)screen)->field, input);
}

static void send_line(Screen *screen)
{
    const char *text = ((Chat *)screen)->field.text;
    if (text[strspn(text, " ")]) {
        cJSON *request = protocol_message("say");
        json_add_text(request, "text", text);
        screen_request(screen, request);
    }
    screen_close(screen);
}

static const Binding bindings[] = {
    {{INPUT_ENTER}, send_line, NULL, "enter", "send", NULL},
    {{INPUT_ESCAPE}, screen_close, NULL, "esc", "cancel", NULL},
    {.run = NULL},
};

void chat_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Chat),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw = draw,
                                    .draw_footer = draw_footer};
    screen_open(app, &type);
}
