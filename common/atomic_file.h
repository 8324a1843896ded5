/* Replacing a file so that a reader, or a crash, finds either the old one or the whole new one.
 * Every call returns 0 or an errno. */
#pragma once

#include "common/buffer.h"

#include <sys/types.h>

enum { ATOMIC_FILE_PRIVATE = 0600 };

/* An empty file beside the one that it will replace. */
typedef struct {
    Buffer path;
    int file;
} AtomicFile;

int atomic_file_begin(AtomicFile *draft, const char *path, mode_t mode);
/* Puts it in that place; or, given an `error`, deletes it. Always call it after atomic_file_begin.
 */
int atomic_file_end(AtomicFile *draft, const char *path, int error);

/* Both of those, with this text. */
int atomic_file_replace(const char *path, const char *text, mode_t mode);
int atomic_file_write_all(int file, const char *text);
/* The same, with any bytes. */
int atomic_file_replace_bytes(const char *path, const char *bytes, size_t size, mode_t mode);
int atomic_file_write_bytes(int file, const char *bytes, size_t size);
