#include "client/screens/field.h"

#include "common/utf8.h"

#include <stdio.h>
#include <string.h>

void field_set(Field *field, const char *text)
{
    snprintf(field->text, sizeof field->text, "%s", text);
    field->cursor = (int)strlen(field->text);
}

static int after(const Field *field, int at)
{
    const char *text = field->text + at;
    if (*text)
        utf8_next_character(&text);
    return (int)(text - field->text);
}

static int before(const Field *field, int at)
{
    int start = 0;
    for (int next; (next = after(field, start)) < at;)
        start = next;
    return start;
}

static int word_start(const Field *field, int at)
{
    while (at > 0 && field->text[at - 1] == ' ')
        at--;
    while (at > 0 && field->text[at - 1] != ' ')
        at--;
    return at;
}

static void cut(Field *field, int from, int to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
}

static void insert(Field *field, uint32_t code)
{
    int count = 0;
    for (const char *at = field->text; *at; utf8_next(&at))
        count++;
    if (count >= MAX_CHAT_CHARACTERS)
        return;
    char bytes[UTF8_MAX_BYTES];
    int size = utf8_encode(code, bytes);
    char *gap = field->text + field->cursor;
    memmove(gap + size, gap, strlen(gap) + 1);
    memcpy(gap, bytes, size);
    field->cursor += size;
}

void field_input(Field *field, const Input *input)
{
    uint32_t key = input_plain_key(input);
    uint32_t control = input_control_key(input);
    int at = field->cursor;
    if (input_is_text(input))
        insert(field, input->code);
    else if (key == INPUT_BACKSPACE)
        cut(field, before(field, at), at);
    else if (key == INPUT_DELETE)
        cut(field, at, after(field, at));
    else if (control == 'u' || control == 'w')
        cut(field, control == 'u' ? 0 : word_start(field, at), at);
    else if (key == INPUT_LEFT || key == INPUT_RIGHT)
        field->cursor = key == INPUT_LEFT ? before(field, at) : after(field, at);
    else if (key == INPUT_HOME || control == 'a')
        field->cursor = 0;
    else if (key == INPUT_END || control == 'e')
        field->cursor = (int)strlen(field->text);
}

void field_draw(const Field *field, Area row, Pen pen)
{
    enum { CURSOR_ROOM = 3 }; /* for a wide character, and the mark that more follows */
    const char *start = field->text;
    const char *cursor = field->text + field->cursor;
    int x = utf8_columns(start) - utf8_columns(cursor);
    while (start < cursor && x > row.width - CURSOR_ROOM)
        x -= utf8_next_character(&start);
    area_text(row, 0, 0, pen, start);
    char under[CHAT_TEXT_SIZE] = " ";
    memcpy(under, cursor, after(field, field->cursor) - field->cursor);
    area_text(row, x, 0, (Pen){pen.style, pen.flags ^ PEN_REVERSE}, under);
}
