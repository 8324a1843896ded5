#include "common/utf8.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { LAST_CODE = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

int utf8_decode(const char *bytes, size_t size, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0)
        return 0;
    uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        *code = lead;
        return 1;
    }
    int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead >= 0xF8 || size < (size_t)length)
        return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    bool surrogate = value >= FIRST_SURROGATE && value <= LAST_SURROGATE;
    if (value < smallest[length] || value > LAST_CODE || surrogate)
        return 0;
    *code = value;
    return length;
}

uint32_t utf8_next(const char **text)
{
    /* A NUL is no continuation byte, so decoding never reads past the end. */
    uint32_t code = UTF8_REPLACEMENT;
    *text += max_int(1, utf8_decode(*text, UTF8_MAX_BYTES, &code));
    return code;
}

int utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES])
{
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    int length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(lead[length] | code);
    return length;
}

void utf8_add(Buffer *buffer, uint32_t code)
{
    char bytes[UTF8_MAX_BYTES];
    buffer_add(buffer, bytes, utf8_encode(code, bytes));
}

bool utf8_valid(const char *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t code;
        int length = utf8_decode(bytes + at, size - at, &code);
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

static locale_t unicode;

static void load_unicode(void)
{
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8", "", "C"};
    for (int i = 0; i < COUNT_OF(names) && !unicode; i++)
        unicode = newlocale(LC_CTYPE_MASK, names[i], (locale_t)0);
}

/* The C library's Unicode tables, which only a UTF-8 locale gives access to. */
static locale_t unicode_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    return unicode;
}

int utf8_code_columns(uint32_t code)
{
    if (code >= ' ' && code <= '~')
        return 1;
    locale_t before = uselocale(unicode_locale());
    int columns = wcwidth((wchar_t)code);
    uselocale(before);
    return columns < 0 ? 1 : columns;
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

/* Through upper case, so that letters with two small forms (σ, ς) meet. */
static uint32_t fold(uint32_t code)
{
    locale_t locale = unicode_locale();
    return towlower_l(towupper_l(code, locale), locale);
}

typedef struct {
    uint32_t first, last;
} CodeRange;

/* Unicode's Default_Ignorable_Code_Point. */
static const CodeRange invisibles[] = {{0xAD, 0xAD},       {0x34F, 0x34F},     {0x61C, 0x61C},
                                       {0x115F, 0x1160},   {0x17B4, 0x17B5},   {0x180B, 0x180F},
                                       {0x200B, 0x200F},   {0x202A, 0x202E},   {0x2060, 0x206F},
                                       {0x3164, 0x3164},   {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},
                                       {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFF8},   {0x1BCA0, 0x1BCA3},
                                       {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF}, {0, 0}};

/* Unicode's spaces, and the empty braille cell. */
static const CodeRange blanks[] = {{' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680},
                                   {0x2000, 0x200A}, {0x202F, 0x202F}, {0x205F, 0x205F},
                                   {0x2800, 0x2800}, {0x3000, 0x3000}, {0, 0}};

/* The ranges ascend, and end with an empty one. */
static bool is_among(const CodeRange *ranges, uint32_t code)
{
    for (; ranges->first && ranges->first <= code; ranges++)
        if (code <= ranges->last)
            return true;
    return false;
}

/* Steps over what can't be seen. Returns whether any of that was a blank. */
static bool skip_unseen(const char **text)
{
    bool gap = false;
    for (const char *next = *text; *next; *text = next) {
        uint32_t code = utf8_next(&next);
        if (is_among(blanks, code))
            gap = true;
        else if (!is_among(invisibles, code))
            break;
    }
    return gap;
}

/* 0 at the end. */
static uint32_t next_folded(const char **text)
{
    bool gap = skip_unseen(text);
    if (!**text)
        return 0;
    return gap ? ' ' : fold(utf8_next(text));
}

void utf8_add_folded(Buffer *buffer, const char *text)
{
    skip_unseen(&text);
    for (uint32_t code; (code = next_folded(&text));)
        utf8_add(buffer, code);
}

bool utf8_equal_folded(const char *a, const char *b)
{
    skip_unseen(&a);
    skip_unseen(&b);
    for (uint32_t code; (code = next_folded(&a)) == next_folded(&b);)
        if (code == 0)
            return true;
    return false;
}
