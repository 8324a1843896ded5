#include "common/lines.h"

#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

void lines_feed(LineReader *reader, const char *bytes, size_t size)
{
    buffer_drop_front(&reader->pending, reader->start);
    reader->searched -= reader->start;
    reader->start = 0;
    buffer_add(&reader->pending, bytes, size);
}

static Line trim(const char *text, size_t size)
{
    size_t mark = sizeof byte_order_mark - 1;
    if (size > 0 && text[size - 1] == '\r')
        size--;
    if (size >= mark && memcmp(text, byte_order_mark, mark) == 0)
        return (Line){text + mark, size - mark};
    return (Line){text, size};
}

LineStatus lines_next(LineReader *reader, Line *line)
{
    Buffer *pending = &reader->pending;
    while (reader->start < pending->size) {
        char *text = pending->bytes + reader->start;
        char *newline =
            memchr(pending->bytes + reader->searched, '\n', pending->size - reader->searched);
        size_t end = newline ? (size_t)(newline - pending->bytes) : pending->size;
        *line = trim(text, end - reader->start);
        if (line->size > reader->limit) {
            reader->number++;
            return LINE_TOO_LONG;
        }
        if (!newline) {
            reader->searched = end;
            return LINE_INCOMPLETE;
        }
        reader->start = reader->searched = end + 1;
        reader->number++;
        text[line->text - text + line->size] = '\0';
        if (strspn(line->text, " \t\r") < line->size)
            return LINE_READY;
    }
    lines_free(reader);
    return LINE_INCOMPLETE;
}

void lines_free(LineReader *reader)
{
    buffer_free(&reader->pending);
    reader->start = reader->searched = 0;
}
