#include "common/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

void buffer_reserve(Buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size + 1;
    if (buffer->bytes && needed <= buffer->capacity)
        return;
    size_t grown = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    buffer->capacity = needed > grown ? needed : grown;
    buffer->bytes = must_realloc(buffer->bytes, buffer->capacity);
    buffer->bytes[buffer->size] = '\0';
}

void buffer_add_int(Buffer *buffer, int64_t number)
{
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    size_t size = 1;
    for (uint64_t power = 10; power <= rest; power *= 10)
        size++;
    if (number < 0)
        buffer_add_char(buffer, '-');
    for (char *digits = buffer_extend(buffer, size); size > 0; rest /= 10)
        digits[--size] = (char)('0' + rest % 10);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    assert(size >= 0);
    va_start(values, format);
    vsnprintf(buffer_extend(buffer, size), (size_t)size + 1, format, values);
    va_end(values);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_set(Buffer *buffer, const void *bytes, size_t size)
{
    buffer_truncate(buffer, 0);
    buffer_add(buffer, bytes, size);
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
