/* A text file's bytes, as UTF-8. */
#pragma once

#include "common/buffer.h"

/* A file that begins with UTF-16's byte-order mark is converted. What is invalid stays invalid. */
void text_file_add(Buffer *out, const char *bytes, size_t size);
