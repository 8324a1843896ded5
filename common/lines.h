/* Cuts bytes that arrive in any pieces into lines. It takes CRLF, and skips blank lines and
 * byte-order marks. It holds no memory while it holds no bytes. */
#pragma once

#include "common/buffer.h"

/* Start with (LineReader){.limit = LONGEST_LINE}; the limit doesn't count the line's ending. */
typedef struct {
    size_t limit;
    Buffer pending;
    size_t start;    /* of the next line in `pending` */
    size_t searched; /* no newline lies between `start` and this */
    int number;      /* of the last line looked at, from 1 */
} LineReader;

typedef struct {
    const char *text; /* NUL-terminated; good until the next call on its reader */
    size_t size;
} Line;

typedef enum { LINE_READY, LINE_INCOMPLETE, LINE_TOO_LONG } LineStatus;

void lines_feed(LineReader *reader, const char *bytes, size_t size);
/* After LINE_TOO_LONG the reader is good only for lines_free. */
LineStatus lines_next(LineReader *reader, Line *line);
void lines_free(LineReader *reader);
