#include "server/clips/caption.h"

#include "common/utf8.h"
#include "server/clips/font.h"

#include <stdio.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ushape.h>
#include <unicode/ustring.h>

enum { FIRST_INDIC = 0x900 };
enum { SIZE = 14, BASELINE = 18, MARGIN = 8, CODES_AT_A_TIME = 8, NAME_UNITS = 2 * NAME_SIZE };

static void add_code(Caption *caption, uint32_t code)
{
    if (caption->count < CAPTION_CODES)
        caption->codes[caption->count++] = code;
}

static void add_text(Caption *caption, const char *text)
{
    while (*text)
        add_code(caption, utf8_next(&text));
}

/* Puts accents on their letters, joins Arabic, and turns what reads from the right. Returns the
 * length, which is 0 on a failure. */
static int lay_out(const char *name, UChar text[NAME_UNITS])
{
    UChar other[NAME_UNITS];
    UErrorCode error = U_ZERO_ERROR;
    int32_t length = 0;
    u_strFromUTF8(other, NAME_UNITS, &length, name, -1, &error);
    const UNormalizer2 *composer = unorm2_getNFCInstance(&error);
    length = unorm2_normalize(composer, other, length, text, NAME_UNITS, &error);
    length = u_shapeArabic(text, length, other, NAME_UNITS, U_SHAPE_LETTERS_SHAPE, &error);
    UBiDi *order = ubidi_open();
    ubidi_setPara(order, other, length, UBIDI_DEFAULT_LTR, NULL, &error);
    length = ubidi_writeReordered(order, text, NAME_UNITS, UBIDI_DO_MIRRORING, &error);
    ubidi_close(order);
    return U_SUCCESS(error) ? length : 0;
}

/* The scripts of India and its neighbours are misspelt if drawn one character after another. */
static bool can_be_drawn(UChar32 code)
{
    return font_has(code) &&
           (code < FIRST_INDIC || u_getIntPropertyValue(code, UCHAR_INDIC_SYLLABIC_CATEGORY) == 0);
}

bool caption_suits_cells(const char *name)
{
    while (*name) {
        UChar32 code = (UChar32)utf8_next(&name);
        UCharDirection direction = u_charDirection(code);
        if (!can_be_drawn(code) || direction == U_RIGHT_TO_LEFT ||
            direction == U_RIGHT_TO_LEFT_ARABIC)
            return false;
    }
    return true;
}

/* False, with nothing added, if too little of it would be left to read. */
static bool add_name(Caption *caption, const char *name)
{
    UChar text[NAME_UNITS];
    int length = lay_out(name, text);
    int start = caption->count;
    int lost = 0;
    for (int at = 0; at < length;) {
        UChar32 code;
        U16_NEXT(text, at, length, code);
        if (utf8_code_columns(code) == 0)
            continue;
        lost += !can_be_drawn(code);
        add_code(caption, can_be_drawn(code) ? (uint32_t)code : U'□');
    }
    if (2 * lost >= caption->count - start)
        caption->count = start;
    return caption->count > start;
}

void caption_init(Caption *caption, const char *title, const RunLabel *label)
{
    *caption = (Caption){.x = MARGIN};
    add_text(caption, title);
    caption->title_count = caption->count;
    if (label->name_count == 0 && label->seats[0].autopilot)
        add_text(caption, "  the autopilot");
    for (int i = 0; i < label->name_count; i++) {
        char stand_in[NAME_SIZE];
        snprintf(stand_in, sizeof stand_in, "player %d", i + 1);
        add_text(caption, i ? ", " : "  ");
        if (!add_name(caption, label->names[i]))
            add_text(caption, stand_in);
    }
}

bool caption_draw(Caption *caption, Mask strip)
{
    for (int i = 0; i < CODES_AT_A_TIME && caption->drawn < caption->count; i++) {
        uint32_t code = caption->codes[caption->drawn++];
        if (caption->x > strip.width - MARGIN - 2 * SIZE && caption->drawn < caption->count) {
            code = U'…';
            caption->count = caption->drawn;
        }
        caption->x += font_draw(strip, code, SIZE, caption->x, BASELINE);
        if (caption->drawn <= caption->title_count)
            caption->names_x = caption->x;
    }
    return caption->drawn == caption->count;
}
