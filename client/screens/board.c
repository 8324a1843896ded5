#include "client/screens/board.h"

#include "client/screens/theme.h"

int board_origin(int board_size, int view_size, int focus, int before)
{
    if (board_size <= view_size)
        return -((view_size - board_size) / 2);
    int margin = view_size * 2 / 5;
    int origin = clamp_int(before, focus + margin + 1 - view_size, focus - margin);
    return clamp_int(origin, 0, board_size - view_size);
}

void board_draw(const Canvas *canvas, Point focus, Point *origin, Area area)
{
    origin->x = board_origin(canvas->width, area.width, focus.x, origin->x);
    origin->y = board_origin(canvas->height, area.height, focus.y, origin->y);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Cell cell = canvas_get(canvas, origin->x + x, origin->y + y);
            area_put(area, x, y, cell.glyph, (Pen){cell.style, 0});
        }
    }
}

void board_draw_arrows(const Canvas *canvas, Point origin, Area area)
{
    if (origin.x > 0)
        area_put(area, 0, area.height / 2, U'◀', theme_selected);
    if (origin.x + area.width < canvas->width)
        area_put(area, area.width - 1, area.height / 2, U'▶', theme_selected);
    if (origin.y > 0)
        area_text_centred(area, 0, theme_selected, " ▲ ");
    if (origin.y + area.height < canvas->height)
        area_text_centred(area, area.height - 1, theme_selected, " ▼ ");
}
