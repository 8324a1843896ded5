/* A game's rules and keys as the server tells them, beside the client's own keys. */
#include "client/link/catalog.h"
#include "client/screens/playing.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <string.h>

enum { WIDTH = 68, OWN_KEYS_COLUMN = 36, GAME_KEYS_COLUMNS = 12, OWN_KEYS_COLUMNS = 7 };

typedef struct {
    Screen screen;
    const cJSON *game;
    const Binding *explained;
    const Keymap *keymap; /* NULL if they can't be rebound */
    int scroll, most_scroll;
} Help;

static int draw_key(const Help *help, const char *key, Area area, int x, int y)
{
    char label[INPUT_NAME_SIZE];
    return area_printf(area, x, y, theme_key, "%s ",
                       widget_key_label(help->screen.app->keymap, input_named(key),
                                        widget_key_symbol(key), label));
}

static const char *how_to_press(const Help *help, const cJSON *action)
{
    const char *sticky = json_text(action, "sticky", NULL);
    if (!sticky || !app_has_sticky_keys(help->screen.app))
        return json_true(action, "hold") ? " (hold)" : "";
    return strcmp(sticky, "step") == 0 ? "" : " (on, off)";
}

/* Each of these returns the row after its last. */
static int draw_actions(const Help *help, Area area, int y)
{
    const cJSON *actions = catalog_list(help->game, "actions");
    const cJSON *action;
    area_text(area, 0, y++, theme_strong, "The game");
    cJSON_ArrayForEach (action, actions) {
        if (help->keymap && !playing_allows(help->screen.client, action))
            continue;
        const cJSON *keys = catalog_list(action, "keys");
        const cJSON *key;
        int x = 0;
        cJSON_ArrayForEach (key, keys)
            if (cJSON_IsString(key))
                x = draw_key(help, key->valuestring, area, x, y);
        area_printf(area, max_int(x, GAME_KEYS_COLUMNS), y++, theme_plain, "%s%s",
                    json_text(action, "label", ""), how_to_press(help, action));
    }
    return y;
}

static int draw_bindings(const Help *help, Area area, int y)
{
    area_text(area, 0, y++, theme_strong, "The arcade");
    for (const Binding *binding = help->explained; binding->run; binding++) {
        char label[BINDING_LABEL_SIZE];
        const char *keys = binding->help ? widget_binding_label(help->keymap, binding, label) : "";
        if (!keys[0])
            continue;
        int x = area_text(area, 0, y, theme_key, keys);
        area_text(area, max_int(x + 1, OWN_KEYS_COLUMNS), y++, theme_plain, binding->help);
    }
    return y;
}

static int draw_page(const Help *help, Area area, int y)
{
    y = area_paragraph(area, 0, y, theme_plain, json_text(help->game, "help", "")) + 1;
    if (area.width < WIDTH)
        return draw_bindings(help, area, draw_actions(help, area, y) + 1);
    Area left = area_part(area, 0, 0, OWN_KEYS_COLUMN - 1, area.height);
    Area right = area_part(area, OWN_KEYS_COLUMN, 0, area.width, area.height);
    return max_int(draw_actions(help, left, y), draw_bindings(help, right, y));
}

static void draw(Screen *screen, Area whole)
{
    Help *help = (Help *)screen;
    /* An area of no height shows nothing, and so measures the page. */
    int rows =
        draw_page(help, area_part(whole, 0, 0, min_int(WIDTH, whole.width - BORDER_COLUMNS), 0), 0);
    Area inside = widget_dialog(screen, whole, WIDTH, rows, catalog_title(help->game));
    help->most_scroll = rows - inside.height;
    help->scroll = clamp_int(help->scroll, 0, help->most_scroll);
    draw_page(help, inside, -help->scroll);
    widget_scrollbar(inside, help->scroll, rows);
}

static bool is_long(const Screen *screen)
{
    return ((const Help *)screen)->most_scroll > 0;
}

static void scroll_up(Screen *screen)
{
    ((Help *)screen)->scroll--;
}

static void scroll_down(Screen *screen)
{
    ((Help *)screen)->scroll++;
}

static const Binding own_bindings[] = {
    {{INPUT_UP}, scroll_up, is_long, "↑↓", "scroll", NULL},
    {{INPUT_DOWN}, scroll_down, is_long, NULL, NULL, NULL},
    {{INPUT_ESCAPE, 'q', '?'}, screen_close, NULL, "esc", "back", NULL},
    {{INPUT_ENTER, ' '}, screen_close, NULL, NULL, NULL, NULL},
    {.run = NULL},
};

void help_open(Screen *from, const cJSON *game)
{
    static const ScreenType type = {
        .size = sizeof(Help), .dialog = true, .bindings = own_bindings, .draw = draw};
    Help *help = screen_open(from->app, &type);
    help->game = game;
    help->explained = from->type->bindings;
    help->keymap = screen_keymap(from);
}
