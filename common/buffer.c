#include "common/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* Lengthens the buffer by `size` bytes and returns where they go. */
static char *extend(Buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        size_t grown = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
        buffer->capacity = needed > grown ? needed : grown;
        buffer->bytes = must_realloc(buffer->bytes, buffer->capacity);
    }
    char *room = buffer->bytes + buffer->size;
    buffer->size += size;
    room[size] = '\0';
    return room;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(extend(buffer, size), bytes, size);
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char byte)
{
    *extend(buffer, 1) = byte;
}

void buffer_add_int(Buffer *buffer, int64_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        digits[--first] = '-';
    buffer_add(buffer, digits + first, sizeof digits - first);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    assert(size >= 0);
    va_start(values, format);
    vsnprintf(extend(buffer, size), (size_t)size + 1, format, values);
    va_end(values);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->bytes)
        buffer->bytes[size] = '\0';
}

void buffer_drop_front(Buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    if (size)
        memmove(buffer->bytes, buffer->bytes + size, buffer->size - size);
    buffer_truncate(buffer, buffer->size - size);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
