/* Growable bytes. A zeroed Buffer is empty and ready. */
#pragma once

#include "common/base.h"

#include <string.h>

typedef struct {
    char *bytes; /* NULL until first used; after that, always followed by a NUL */
    size_t size;
    size_t capacity;
} Buffer;

/* Makes space for that many more bytes. */
void buffer_reserve(Buffer *buffer, size_t size);

/* Lengthens it by `size` bytes, and returns where they go. Frames are made of many small additions,
 * so these four are inline. */
static inline char *buffer_extend(Buffer *buffer, size_t size)
{
    if (!buffer->bytes || buffer->size + size >= buffer->capacity)
        buffer_reserve(buffer, size);
    char *room = buffer->bytes + buffer->size;
    buffer->size += size;
    room[size] = '\0';
    return room;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(buffer_extend(buffer, size), bytes, size);
}

static inline void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

static inline void buffer_add_char(Buffer *buffer, char byte)
{
    *buffer_extend(buffer, 1) = byte;
}

/* Much faster than printf, which matters to frames. */
void buffer_add_int(Buffer *buffer, int64_t number);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents as a string, which is "" for an unused buffer. */
const char *buffer_text(const Buffer *buffer);

/* Replaces the contents, with bytes from elsewhere. */
void buffer_set(Buffer *buffer, const void *bytes, size_t size);
/* Keeps the first `size` bytes, and the memory. */
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_drop_front(Buffer *buffer, size_t size);
/* Leaves it empty and ready again. */
void buffer_free(Buffer *buffer);
