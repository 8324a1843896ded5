#include "client/commands/settings_syntax.h"

#include "common/utf8.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, ZERO_WIDTH_SPACE = 0x200B, INVALID_BYTE = 0xFF };
enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    FIRST_PAIRED = 0x10000
};

static const struct {
    char plain;
    const char *fancy;
} stand_ins[] = {{' ', "\t\f\u00A0\u2009\u202F\u3000"}, {'"', "“”„"}, {'\'', "‘’"}};

static void add_plain(Buffer *out, uint32_t code)
{
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        for (const char *fancy = stand_ins[i].fancy; *fancy;)
            if (utf8_next(&fancy) == code)
                code = (uint32_t)stand_ins[i].plain;
    if (code == 0)
        buffer_add_char(out, (char)INVALID_BYTE);
    else if (code != BYTE_ORDER_MARK && code != ZERO_WIDTH_SPACE)
        utf8_add(out, code);
}

/* Each of these reads one character and returns its size. It is 0 if the bytes are invalid. */
static size_t read_utf8(const char *bytes, size_t size, uint32_t *code)
{
    *code = 0;
    return (size_t)max_int(1, utf8_decode(bytes, size, code));
}

static uint32_t read_unit(const char *bytes, bool big_endian)
{
    return (uint32_t)((uint8_t)bytes[!big_endian] << 8 | (uint8_t)bytes[big_endian]);
}

static size_t read_utf16(const char *bytes, size_t size, bool big_endian, uint32_t *code)
{
    *code = size < 2 ? 0 : read_unit(bytes, big_endian);
    uint32_t high = *code - HIGH_SURROGATE;
    uint32_t low = size < 4 ? UINT32_MAX : read_unit(bytes + 2, big_endian) - LOW_SURROGATE;
    if (high >> SURROGATE_BITS || low >> SURROGATE_BITS)
        return 2;
    *code = FIRST_PAIRED + (high << SURROGATE_BITS | low);
    return 4;
}

void settings_syntax_tidy(Buffer *out, const char *bytes, size_t size)
{
    bool big_endian = size >= 2 && read_unit(bytes, true) == BYTE_ORDER_MARK;
    bool wide = big_endian || (size >= 2 && read_unit(bytes, false) == BYTE_ORDER_MARK);
    uint32_t code = 0;
    for (size_t at = 0; at < size;) {
        bool after_return = code == '\r';
        at += wide ? read_utf16(bytes + at, size - at, big_endian, &code)
                   : read_utf8(bytes + at, size - at, &code);
        if (!(after_return && code == '\n'))
            add_plain(out, code == '\r' ? '\n' : code);
    }
}

static bool begins_comment(const char *text)
{
    return *text == '#' || *text == ';' || strncmp(text, "//", 2) == 0;
}

static bool is_over(const char *text)
{
    text += strspn(text, " ");
    return !*text || begins_comment(text);
}

bool settings_syntax_is_remark(const char *line)
{
    const char *close = strchr(line, ']');
    return is_over(line) || (line[strspn(line, " ")] == '[' && close && is_over(close + 1));
}

/* Where the quote that opens `text` closes; or NULL. */
static char *closing_quote(char *text)
{
    return *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
}

const char *settings_syntax_word(char **rest)
{
    char *word = *rest + strspn(*rest, " ");
    char *close = closing_quote(word);
    /* The first character is always the word's, so that the key '=' can be named. */
    char *end = close ? close : *word ? word + 1 + strcspn(word + 1, " =:") : word;
    char *next = end + (close != NULL);
    next += strspn(next, " ");
    if ((*next == '=' || *next == ':') && strncmp(next, "::", 2) != 0)
        next++;
    *end = '\0';
    *rest = next;
    return word + (close != NULL);
}

const char *settings_syntax_value(char *rest)
{
    char *value = rest + strspn(rest, " ");
    char *close = closing_quote(value);
    if (close) {
        *close = '\0';
        return is_over(close + 1) ? value + 1 : NULL;
    }
    char *end = value;
    while (*end && !((end == value || *end == ' ') && is_over(end)))
        end++;
    *end = '\0';
    return *value == '"' && value[1] ? NULL : value;
}
