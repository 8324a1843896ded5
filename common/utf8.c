#include "common/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { EMPTY_BRAILLE_CELL = 0x2800, WIDEST_CHARACTER = 2 };

int utf8_decode(const char *bytes, size_t size, uint32_t *code)
{
    utf8proc_int32_t found = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)bytes, (ssize_t)size, &found);
    if (length <= 0)
        return 0;
    *code = (uint32_t)found;
    return (int)length;
}

uint32_t utf8_next(const char **text)
{
    if ((uint8_t) * *text < 0x80)
        return (uint8_t) * (*text)++;
    /* A NUL is no continuation byte, so decoding never reads past the end. */
    uint32_t code = UTF8_REPLACEMENT;
    *text += max_int(1, utf8_decode(*text, UTF8_MAX_BYTES, &code));
    return code;
}

int utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES])
{
    return (int)utf8proc_encode_char((utf8proc_int32_t)code, (uint8_t *)bytes);
}

void utf8_add(Buffer *buffer, uint32_t code)
{
    char *bytes = buffer_extend(buffer, UTF8_MAX_BYTES);
    buffer->size -= UTF8_MAX_BYTES - utf8_encode(code, bytes);
    buffer->bytes[buffer->size] = '\0';
}

bool utf8_valid(const char *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t code;
        int length = (uint8_t)bytes[at] < 0x80 ? 1 : utf8_decode(bytes + at, size - at, &code);
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

bool utf8_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x061C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

int utf8_code_columns(uint32_t code)
{
    if (code <= '~' || utf8_is_control(code))
        return 1;
    /* Terminals give a spacing mark a cell, and set Hangul's vowels and finals in the one before.
     */
    const utf8proc_property_t *about = utf8proc_get_property((utf8proc_int32_t)code);
    if (about->boundclass == UTF8PROC_BOUNDCLASS_V || about->boundclass == UTF8PROC_BOUNDCLASS_T)
        return 0;
    return about->category == UTF8PROC_CATEGORY_MC ? 1 : about->charwidth;
}

int utf8_next_character(const char **text)
{
    utf8proc_int32_t state = 0;
    uint32_t code = utf8_next(text);
    int columns = utf8_code_columns(code);
    for (const char *rest = *text; *rest; *text = rest) {
        uint32_t before = code;
        code = utf8_next(&rest);
        if (utf8proc_grapheme_break_stateful((int32_t)before, (int32_t)code, &state))
            break;
        columns += utf8_code_columns(code);
    }
    return columns;
}

int utf8_name_columns(const char *text)
{
    int columns = 0;
    while (*text)
        columns += min_int(utf8_next_character(&text), WIDEST_CHARACTER);
    return columns;
}

int utf8_columns(const char *text)
{
    int columns = 0;
    while (*text)
        columns += utf8_code_columns(utf8_next(&text));
    return columns;
}

void utf8_add_escaped(Buffer *buffer, const char *text)
{
    while (*text) {
        uint32_t code = utf8_next(&text);
        if (utf8_is_control(code) || code == UTF8_REPLACEMENT)
            buffer_printf(buffer, "\\u%04x", (unsigned)code);
        else
            utf8_add(buffer, code);
    }
}

static utf8proc_int32_t plain_blank(utf8proc_int32_t code, void *context)
{
    (void)context;
    bool blank = utf8proc_category(code) == UTF8PROC_CATEGORY_ZS || code == EMPTY_BRAILLE_CELL;
    return blank ? ' ' : code;
}

void utf8_add_folded(Buffer *buffer, const char *text)
{
    utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    uint8_t *folded = NULL;
    if (utf8proc_map_custom((const uint8_t *)text, 0, &folded, options, plain_blank, NULL) < 0) {
        buffer_add_text(buffer, text); /* it isn't UTF-8, so it is like no name */
        return;
    }
    const char *gap = "";
    char *rest = (char *)folded;
    for (const char *word; (word = strsep(&rest, " "));) {
        if (word[0]) {
            buffer_printf(buffer, "%s%s", gap, word);
            gap = " ";
        }
    }
    free(folded);
}

bool utf8_equal_folded(const char *a, const char *b)
{
    Buffer left = {0};
    Buffer right = {0};
    utf8_add_folded(&left, a);
    utf8_add_folded(&right, b);
    bool equal = strcmp(buffer_text(&left), buffer_text(&right)) == 0;
    buffer_free(&left);
    buffer_free(&right);
    return equal;
}
