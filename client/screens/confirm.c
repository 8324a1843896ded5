/* A question on the last row, which leaves the game in view. */
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

typedef struct {
    Screen screen;
    const char *question;
    cJSON *request;
} Confirm;

static void draw_footer(Screen *screen, Area row)
{
    int x = area_text(row, 0, 0, theme_warning, ((Confirm *)screen)->question);
    widget_hints(row, x + 2, screen);
}

static void agree(Screen *screen)
{
    Confirm *confirm = (Confirm *)screen;
    screen_request(screen, confirm->request);
    confirm->request = NULL;
    screen_close(screen);
}

/* Any other key is a no, so a slip of the finger costs a player only one key. */
static void take_input(Screen *screen, const Input *input)
{
    if (input->kind == INPUT_KEY && !input->repeat)
        screen_close(screen);
}

static void release(Screen *screen)
{
    cJSON_Delete(((Confirm *)screen)->request);
}

static const Binding bindings[] = {
    {{'y', INPUT_ENTER}, agree, NULL, "y", "yes", NULL},
    {{INPUT_ESCAPE}, screen_close, NULL, "esc", "no", NULL},
    {.run = NULL},
};

void confirm_open(App *app, const char *question, cJSON *request)
{
    static const ScreenType type = {.size = sizeof(Confirm),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .input = take_input,
                                    .draw_footer = draw_footer,
                                    .release = release};
    Confirm *confirm = screen_open(app, &type);
    confirm->question = question;
    confirm->request = request;
}
