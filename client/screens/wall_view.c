#include "client/screens/wall_view.h"

#include "client/screens/theme.h"
#include "client/screens/thumbnail.h"

enum { BOARD_COLUMNS = 80, BOARD_ROWS = 21, ROWS_ROUND_BOARD = 2, GAP = 2 };
enum { LARGEST_SCALE = 2, SMALLEST_SCALE = 4 };

typedef struct {
    int scale;
    int width, height; /* of a board with its label */
    int across, down;
} Grid;

static Grid grid_at(int scale, Area area, int count)
{
    Grid grid = {scale, (BOARD_COLUMNS + scale - 1) / scale,
                 .height = (BOARD_ROWS + scale - 1) / scale + 1};
    int most_across = max_int(1, (area.width + GAP) / (grid.width + GAP));
    int most_down = max_int(0, area.height - BOARD_ROWS - ROWS_ROUND_BOARD) / grid.height;
    grid.down = min_int(most_down, (count + most_across - 1) / most_across);
    grid.across = grid.down ? min_int(most_across, (count + grid.down - 1) / grid.down) : 0;
    return grid;
}

/* The largest at which all fit, or else the smallest. */
static Grid choose_grid(Area area, int count)
{
    Grid grid = grid_at(LARGEST_SCALE, area, count);
    while (grid.across * grid.down < count && grid.scale < SMALLEST_SCALE)
        grid = grid_at(grid.scale + 1, area, count);
    return grid;
}

bool wall_view_fits(Area area)
{
    return area.width >= BOARD_COLUMNS && grid_at(SMALLEST_SCALE, area, 1).down > 0;
}

static bool is_shown(const ClientState *client, const cJSON *about)
{
    return strcmp(json_text(about, "person", "?"), client->frame.info.showing) == 0 ||
           strcmp(json_text(about, "room", "?"), client_state_room_name(client)) == 0;
}

static void draw_label(const ClientState *client, const cJSON *about, Area row)
{
    bool shown = is_shown(client, about);
    if (shown)
        area_fill(row, ' ', theme_selected);
    row.width = area_text_right(row, 0, shown ? theme_selected : theme_strong,
                                json_text(about, "figure", ""));
    row = area_part(row, 0, 0, row.width - 1, 1);
    int place = json_int(about, "place", 0);
    int x = place ? area_printf(row, 0, 0, shown ? theme_selected : theme_faint, "%d ", place) : 0;
    area_text(row, x, 0, shown ? theme_selected : theme_accent, json_text(about, "label", ""));
}

/* A board that is larger than most is made smaller still. */
static void draw_tile(const ClientState *client, const Frame *tile, Area area)
{
    Area picture = area_part(area, 0, 1, area.width, area.height);
    const Canvas *canvas = &tile->canvas;
    const char *note = json_text(tile->state, "note", NULL);
    int scale = max_int((canvas->width + picture.width - 1) / picture.width,
                        (canvas->height + picture.height - 1) / picture.height);
    draw_label(client, tile->state, area_row(area, 0));
    thumbnail_draw(canvas, max_int(1, scale), picture);
    if (!note)
        return;
    area_tint(picture, theme_faint);
    area_text_centred(picture, picture.height / 2, theme_warning, note);
}

Area wall_view_draw(Screen *screen, Area area, void (*pick)(Screen *screen, int slot))
{
    const Show *show = &screen->client->show;
    if (show_count_wall(show) == 0 || !wall_view_fits(area))
        return area;
    Grid grid = choose_grid(area, show_count_wall(show));
    int above = BOARD_ROWS + ROWS_ROUND_BOARD;
    area = area_middle(area, area.width, above + 1 + grid.down * grid.height);
    int top = area.height - grid.down * grid.height;
    int left = (area.width + GAP - grid.across * (grid.width + GAP)) / 2;
    for (int slot = FIRST_WALL_SLOT, i = 0; slot < TILE_SLOTS && i < grid.across * grid.down;
         slot++) {
        if (!show_tile(show, slot))
            continue;
        Area place = area_part(area, left + i % grid.across * (grid.width + GAP),
                               top + i / grid.across * grid.height, grid.width, grid.height);
        draw_tile(screen->client, show_tile(show, slot), place);
        screen_hotspot(screen, place, pick, slot);
        i++;
    }
    return area_part(area, 0, 0, area.width, above);
}
