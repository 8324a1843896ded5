#include "client/commands/settings_syntax.h"

#include "client/link/text_file.h"
#include "common/utf8.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, ZERO_WIDTH_SPACE = 0x200B, INVALID_BYTE = 0xFF };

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

void settings_syntax_tidy(Buffer *out, const char *bytes, size_t size)
{
    Buffer text = {0};
    text_file_add(&text, bytes, size);
    uint32_t code = 0;
    for (size_t at = 0; at < text.size;) {
        bool after_return = code == '\r';
        code = 0;
        at += max_int(1, utf8_decode(text.bytes + at, text.size - at, &code));
        if (!(after_return && code == '\n'))
            add_plain(out, code == '\r' ? '\n' : code);
    }
    buffer_free(&text);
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
