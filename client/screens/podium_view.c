#include "client/screens/podium_view.h"

#include "client/link/catalog.h"
#include "client/screens/cup_parts.h"
#include "client/screens/theme.h"
#include "common/rng.h"
#include "common/utf8.h"

#include <stdio.h>

enum { STEPS = 3, CELLS_PER_FLAKE = 24, FIGURE_SIZE = 32 };
enum { GOLD = 220, SILVER = 250, BRONZE = 173 };

static void draw_confetti(Area area, uint64_t beat)
{
    static const int colours[] = {204, 208, 220, 41, 39, 135};
    static const uint32_t flakes[] = {U'·', U'✦', U'+', U'•'};
    Rng air = {1};
    for (int i = 0; i < area.width * area.height / CELLS_PER_FLAKE; i++) {
        int x = rng_between(&air, 0, area.width - 1);
        int y = (int)((beat + rng_between(&air, 0, area.height - 1)) % area.height);
        area_put(area, x, y, flakes[i % COUNT_OF(flakes)],
                 (Pen){style_fg(colours[i % COUNT_OF(colours)]), 0});
    }
}

/* A name that is too wide for its step takes a second row. Returns the row above it. */
static int draw_name(const char *name, Pen pen, Area column, int bottom)
{
    int rows = area_paragraph(area_part(column, 0, 0, column.width, 0), 0, 0, pen, name);
    Area sign = area_part(column, 0, bottom - rows, column.width, rows);
    area_fill(sign, ' ', theme_plain);
    area_paragraph(sign, max_int(0, (sign.width - utf8_columns(name)) / 2), 0, pen, name);
    return bottom - rows - 1;
}

/* `place` goes by the server's order, which has broken any tie. */
static void draw_step(const ClientState *client, const cJSON *entry, int place, Area column)
{
    static const int metals[STEPS] = {GOLD, SILVER, BRONZE};
    int top = column.height - max_int(2, column.height * (STEPS + 2 - place) / 7);
    Pen metal = {style_fg(metals[place - 1]), PEN_BOLD | PEN_REVERSE};
    Area step = area_part(column, 0, top, column.width, column.height);
    char figure[FIGURE_SIZE];
    area_fill(step, ' ', metal);
    snprintf(figure, sizeof figure, "%d", place);
    area_text_centred(step, step.height / 2 - 1, metal, figure);
    int points = json_int(entry, "points", 0);
    snprintf(figure, sizeof figure, "%d point%s", points, points == 1 ? "" : "s");
    area_text_centred(step, step.height / 2, metal, figure);
    Pen pen = cup_parts_is_own(client, entry) ? theme_good : theme_strong;
    int y = draw_name(json_text(entry, "name", "?"), pen, column, top);
    if (place == 1)
        area_text_centred(column, y, (Pen){metal.style, PEN_BOLD}, " ★ ★ ★ ");
}

void podium_view_draw(const ClientState *client, Area area)
{
    static const int columns[STEPS] = {1, 0, 2};
    int width = area.width / STEPS;
    draw_confetti(area, uv_now(client->pace.loop) / PODIUM_BEAT_MS);
    const cJSON *entry = json_first(catalog_list(client_state_cup(client), "leaders"));
    for (int i = 0; entry && i < STEPS && width > 1; i++, entry = entry->next)
        draw_step(client, entry, i + 1,
                  area_part(area, columns[i] * width, 0, width - 1, area.height));
}
