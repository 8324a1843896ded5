#include "client/screens/qr_view.h"

#include <string.h>

/* The margin is in modules. The standard asks for the wider, and decoders manage with less. */
enum { MOST_MODULES = 177, WIDE_MARGIN = 4, NARROW_MARGIN = 2 };

typedef struct {
    const char *rows[MOST_MODULES];
    int size;
    int margin;
    int scale; /* the pixels along a module; a pixel is one column wide and half a row high */
} Code;

/* False unless they make a square. */
static bool read_rows(Code *code, const cJSON *rows)
{
    size_t count = (size_t)cJSON_GetArraySize(rows);
    for (const cJSON *row = json_first(rows); row; row = row->next) {
        if (count > MOST_MODULES || !cJSON_IsString(row) || strlen(row->valuestring) != count)
            return false;
        code->rows[code->size++] = row->valuestring;
    }
    return code->size > 0;
}

/* Without half blocks, a module must be whole rows high. */
static bool fit(Code *code, Area area)
{
    int pixels = min_int(area.width, 2 * area.height);
    code->scale = pixels / (code->size + 2 * NARROW_MARGIN);
    if (area.surface->coarse)
        code->scale -= code->scale % 2;
    if (code->scale > 0)
        code->margin = min_int(WIDE_MARGIN, (pixels / code->scale - code->size) / 2);
    return code->scale > 0;
}

static bool is_dark(const Code *code, int pixel_x, int pixel_y)
{
    int x = pixel_x / code->scale - code->margin;
    int y = pixel_y / code->scale - code->margin;
    return x >= 0 && x < code->size && y >= 0 && y < code->size && code->rows[y][x] == '1';
}

/* A cell's background is its upper pixel, so a font's gap between lines leaves no stripes. */
int qr_view_draw(const cJSON *rows, Area area)
{
    Code code = {0};
    if (!read_rows(&code, rows) || !fit(&code, area))
        return 0;
    int pixels = (code.size + 2 * code.margin) * code.scale;
    area = area_middle(area_part(area, 0, 0, pixels, area.height), pixels, (pixels + 1) / 2);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            bool upper = is_dark(&code, x, 2 * y);
            Pen pen = {style_fg(COLOUR_DEFAULT), upper ? PEN_INK | PEN_REVERSE : PEN_INK};
            area_put(area, x, y, upper == is_dark(&code, x, 2 * y + 1) ? ' ' : U'▄', pen);
        }
    }
    return pixels;
}
