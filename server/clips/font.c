#include "server/clips/font.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <pthread.h>
#include <stdlib.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#define WANTED "DejaVu Sans Mono,monospace:bold"

/* FreeType counts in these parts of a pixel, and scales by these parts of one. */
enum { SUBPIXELS = 64, WHOLE = 0x10000 };

static struct {
    FcConfig *config;
    FcFontSet *found; /* the best first; or NULL */
    FT_Library library;
    FT_Face *faces; /* for each of those, once it has been wanted */
} fonts;

static void unload(void)
{
    FT_Done_FreeType(fonts.library);
    free(fonts.faces);
    if (fonts.found)
        FcFontSetDestroy(fonts.found);
    FcConfigDestroy(fonts.config);
}

/* NULL unless that font has an outline for it. Emoji in colour have none. */
static FT_Face open_face(int index, uint32_t code)
{
    const FcPattern *font = fonts.found->fonts[index];
    FcCharSet *codes;
    FcChar8 *path;
    FcBool is_outline = false;
    FcBool is_coloured = false;
    int place = 0;
    FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
    FcPatternGetBool(font, FC_COLOR, 0, &is_coloured);
    FcPatternGetInteger(font, FC_INDEX, 0, &place);
    if (!is_outline || is_coloured ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &codes) != FcResultMatch ||
        !FcCharSetHasChar(codes, code) ||
        FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
        return NULL;
    if (!fonts.faces[index])
        FT_New_Face(fonts.library, (const char *)path, place, &fonts.faces[index]);
    return fonts.faces[index];
}

static FT_Face find_face(uint32_t code)
{
    FT_Face face = NULL;
    for (int i = 0; fonts.found && i < fonts.found->nfont && !face; i++)
        face = open_face(i, code);
    return face;
}

static void load(void)
{
    fonts.config = FcInitLoadConfigAndFonts();
    if (!fonts.config || FT_Init_FreeType(&fonts.library))
        return;
    FcPattern *wanted = FcNameParse((const FcChar8 *)WANTED);
    FcConfigSubstitute(fonts.config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    fonts.found = FcFontSort(fonts.config, wanted, FcTrue, NULL, &(FcResult){FcResultMatch});
    FcPatternDestroy(wanted);
    fonts.faces = must_alloc(sizeof(FT_Face) * (fonts.found ? fonts.found->nfont + 1 : 1));
    find_face('A');
    atexit(unload);
}

void font_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
}

bool font_has(uint32_t code)
{
    font_load();
    return find_face(code);
}

static FT_GlyphSlot load_glyph(uint32_t code, double size)
{
    font_load();
    FT_Face face = find_face(code);
    if (!face || FT_Set_Char_Size(face, 0, (FT_F26Dot6)(size * (double)SUBPIXELS), 0, 0) ||
        FT_Load_Char(face, code, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
        return NULL;
    return face->glyph;
}

static void draw_glyph(Mask mask, FT_GlyphSlot glyph, int x, int baseline)
{
    if (FT_Render_Glyph(glyph, FT_RENDER_MODE_LIGHT))
        return;
    const FT_Bitmap *bitmap = &glyph->bitmap;
    for (int row = 0; row < (int)bitmap->rows; row++)
        for (int column = 0; column < (int)bitmap->width; column++)
            mask_put(mask, x + glyph->bitmap_left + column, baseline - glyph->bitmap_top + row,
                     bitmap->buffer[row * bitmap->pitch + column]);
}

static int draw_box(Mask mask, double size, int x, int baseline)
{
    int width = (int)(size * 0.6) + 1;
    int top = baseline - (int)(size * 0.75);
    for (int y = top; y < baseline; y++)
        for (int i = 1; i < width - 1; i++)
            if (y == top || y == baseline - 1 || i == 1 || i == width - 2)
                mask_put(mask, x + i, y, FULL_INK);
    return width;
}

int font_draw(Mask mask, uint32_t code, double size, int x, int baseline)
{
    FT_GlyphSlot glyph = load_glyph(code, size);
    if (!glyph)
        return draw_box(mask, size, x, baseline);
    draw_glyph(mask, glyph, x, baseline);
    return (int)((glyph->advance.x + SUBPIXELS / 2) / SUBPIXELS);
}

void font_draw_centred(Mask mask, uint32_t code, double size, int baseline)
{
    FT_GlyphSlot glyph = load_glyph(code, size);
    if (!glyph) {
        draw_box(mask, size, 0, baseline);
        return;
    }
    FT_Pos space = mask.width * SUBPIXELS;
    FT_Pos width = glyph->advance.x;
    if (width > space)
        FT_Outline_Transform(&glyph->outline,
                             &(FT_Matrix){.xx = WHOLE * space / width, .yy = WHOLE});
    else
        FT_Outline_Translate(&glyph->outline, (space - width) / 2, 0);
    draw_glyph(mask, glyph, 0, baseline);
}
