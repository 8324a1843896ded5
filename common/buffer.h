/* Growable bytes. A zeroed Buffer is empty and ready. */
#pragma once

#include "common/base.h"

typedef struct {
    char *bytes; /* NULL until first used; after that, always followed by a NUL */
    size_t size;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char byte);
/* Much faster than printf, which matters to frames. */
void buffer_add_int(Buffer *buffer, int64_t number);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents as a string, which is "" for an unused buffer. */
const char *buffer_text(const Buffer *buffer);

/* Keeps the first `size` bytes, and the memory. */
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_drop_front(Buffer *buffer, size_t size);
/* Leaves it empty and ready again. */
void buffer_free(Buffer *buffer);
