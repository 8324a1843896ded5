#include "client/screens/chat_view.h"

#include "client/screens/widgets.h"

#include <string.h>

enum {
    LEAST_COLUMNS = 24,
    MOST_COLUMNS = 44,
    LEAST_ROOM_WIDTH = 100,
    OVER_COLUMNS = 80,
    OVER_ROWS = 6,
};

Pen chat_view_pen(const ClientState *client, const char *name)
{
    static const int colours[] = {32, 169, 172, 37, 134, 167, 136, 68};
    if (strcmp(name, client->name) == 0)
        return theme_good;
    unsigned hash = 0;
    while (*name)
        hash = hash * 31 + (uint8_t)*name++;
    return (Pen){style_fg(colours[hash % COUNT_OF(colours)]), PEN_BOLD};
}

/* Returns the row after the last. */
static int draw_lines(const ClientState *client, Area area, int y)
{
    for (int i = 0; i < client->chat_count; i++) {
        const ChatLine *line = &client->chat[i];
        int x = area_printf(area, 0, y, chat_view_pen(client, line->name), "%s: ", line->name);
        if (x > area.width / 3) {
            x = 2;
            y++;
        }
        y = max_int(y + 1, area_paragraph(area, x, y, theme_plain, line->text));
    }
    return y;
}

static int count_rows(const ClientState *client, Area box)
{
    return draw_lines(client, area_part(box, 0, 0, box.width - BORDER_COLUMNS, 0), 0);
}

/* It depends on nothing that changes during a game, so that the board never moves. */
int chat_view_columns(const ClientState *client, int width)
{
    int spare = width - client->frame.canvas.width;
    if (width < LEAST_ROOM_WIDTH || spare < LEAST_COLUMNS)
        return 0;
    return clamp_int(spare / 2 - 1, LEAST_COLUMNS, MOST_COLUMNS);
}

void chat_view_draw_beside(const ClientState *client, Area area)
{
    Area inside = widget_panel(area, theme_faint, "Chat");
    draw_lines(client, inside, inside.height - count_rows(client, area));
    if (client->chat_count == 0)
        area_text_centred(inside, inside.height - 1, theme_faint, "All quiet so far.");
}

void chat_view_draw_over(const ClientState *client, Area area, int *scroll)
{
    Area box = area_part(area, 0, 0, OVER_COLUMNS, area.height);
    int rows = count_rows(client, box);
    int height = min_int(rows, OVER_ROWS);
    *scroll = min_int(*scroll, max_int(1, rows - height));
    if (client->chat_count == 0)
        return;
    Area inside = widget_panel(area_part(box, 0, box.height - height - 2, box.width, height + 2),
                               theme_faint, "Chat");
    int first = max_int(0, rows - height - *scroll);
    draw_lines(client, inside, -first);
    widget_scrollbar(inside, first, rows);
}
