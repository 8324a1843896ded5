#include "client/screens/widgets.h"

#include "client/link/catalog.h"
#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

enum { HINT_GAP = 2 };

Area widget_panel(Area area, Pen border, const char *title)
{
    int right = area.width - 1;
    int bottom = area.height - 1;
    Pen line = {border.style, 0};
    area_fill(area, U'│', line);
    area_fill(area_inset(area, 1, 0), U'─', line);
    area_fill(area_inset(area, 1, 1), ' ', theme_plain);
    area_put(area, 0, 0, U'╭', line);
    area_put(area, right, 0, U'╮', line);
    area_put(area, 0, bottom, U'╰', line);
    area_put(area, right, bottom, U'╯', line);
    if (title)
        area_printf(area_inset(area, 2, 0), 0, 0, border, " %s ", title);
    return area_inset(area, 2, 1);
}

Area widget_popup(Area area, int width, int height, const char *title)
{
    area_tint(area, theme_faint);
    area_fill(area_middle(area, width + BORDER_COLUMNS + 2, height + BORDER_ROWS), ' ',
              theme_plain);
    return widget_panel(area_middle(area, width + BORDER_COLUMNS, height + BORDER_ROWS),
                        theme_accent, title);
}

Area widget_dialog(Screen *screen, Area area, int width, int height, const char *title)
{
    screen_hotspot(screen, area, screen_press, INPUT_ESCAPE);
    screen_hotspot(screen, area_middle(area, width + BORDER_COLUMNS, height + BORDER_ROWS), NULL,
                   0);
    return widget_popup(area, width, height, title);
}

void widget_rule(Area row, Pen border)
{
    area_fill(row, U'─', border);
    area_put(row, 0, 0, U'├', border);
    area_put(row, row.width - 1, 0, U'┤', border);
}

int widget_scroll(int *first, int selected, int count, int height)
{
    int nearest = clamp_int(*first, selected + 1 - max_int(1, height), selected);
    return *first = clamp_int(nearest, 0, max_int(0, count - height));
}

void widget_scrollbar(Area inside, int first, int count)
{
    if (count <= inside.height || inside.width == 0)
        return;
    Area border = {inside.surface, inside.x + inside.width + 1, inside.y, 1, inside.height};
    int size = max_int(1, inside.height * inside.height / count);
    int top = (int)((int64_t)first * (inside.height - size) / (count - inside.height));
    area_fill(area_part(border, 0, top, 1, size), U'█', theme_faint);
}

Pen widget_row(Area row, bool selected)
{
    if (!selected)
        return theme_plain;
    area_fill(row, ' ', theme_selected);
    area_put(row, 0, 0, U'▸', theme_selected);
    return theme_selected;
}

void widget_game(Area row, const cJSON *game, bool selected)
{
    Pen pen = widget_row(row, selected);
    char seats[16];
    int most = json_int(game, "seats", 1);
    int least = json_int(game, "min_seats", 1);
    if (most > least)
        snprintf(seats, sizeof seats, "%d-%dP ", least, most);
    else
        snprintf(seats, sizeof seats, "%dP ", most);
    int x = area_text_right(row, 0, selected ? pen : theme_faint, seats);
    area_text(area_part(row, 0, 0, x - 1, 1), 2, 0, pen, catalog_title(game));
}

int widget_hint(Area row, int x, const char *key, const char *label)
{
    if (!key[0] || x + utf8_columns(key) + 1 + utf8_columns(label) > row.width)
        return x;
    x = area_text(row, x, 0, theme_key, key);
    return area_text(row, x + 1, 0, theme_faint, label) + HINT_GAP;
}

void widget_hints(Area row, int x, Screen *screen)
{
    const Keymap *keymap = screen_keymap(screen);
    for (const Binding *binding = screen->type->bindings; binding && binding->run; binding++) {
        uint32_t key = binding->keys[0];
        if (!binding->hint || screen_find_binding(screen, key) != binding)
            continue;
        char label[BINDING_LABEL_SIZE];
        int next = widget_hint(row, x, widget_binding_label(keymap, binding, label), binding->hint);
        screen_hotspot(screen, area_part(row, x, 0, next - x - HINT_GAP, 1), screen_press,
                       (int)key);
        x = next;
    }
}

const char *widget_key_label(const Keymap *keymap, uint32_t key, const char *usual,
                             char label[INPUT_NAME_SIZE])
{
    uint32_t pressed = keymap && key ? keymap_key_for(keymap, key) : key;
    return pressed == key ? usual : pressed ? widget_key_symbol(input_name(pressed, label)) : "";
}

const char *widget_binding_label(const Keymap *keymap, const Binding *binding,
                                 char label[BINDING_LABEL_SIZE])
{
    if (strcmp(binding->shown, "←→") != 0)
        return widget_key_label(keymap, binding->keys[0], binding->shown, label);
    char left[INPUT_NAME_SIZE];
    char right[INPUT_NAME_SIZE];
    snprintf(label, BINDING_LABEL_SIZE, "%s%s", widget_key_label(keymap, INPUT_LEFT, "←", left),
             widget_key_label(keymap, INPUT_RIGHT, "→", right));
    return label;
}

bool widget_toast(Area row, const App *app)
{
    area_text(row, 0, 0, app->toast_pen, app->toast);
    return app->toast[0];
}

const char *widget_key_symbol(const char *key)
{
    static const char *const names[] = {"left", "right", "up", "down", NULL};
    static const char *const symbols[] = {"←", "→", "↑", "↓"};
    int index = protocol_find_word(names, key);
    return index < 0 ? key : symbols[index];
}

const char *widget_control_help(Control control)
{
    static const char *const helps[] = {
        [CONTROL_SHARED] = "further players share a seat, and every key counts",
        [CONTROL_VOTE] = "further players share a seat, and vote on each key",
        [CONTROL_SEATS] = "one player to a seat; everyone else waits or watches",
    };
    return helps[control];
}
