#include "common/atomic_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int atomic_file_begin(AtomicFile *draft, const char *path, mode_t mode)
{
    const char *slash = strrchr(path, '/');
    *draft = (AtomicFile){0};
    buffer_printf(&draft->path, "%.*s.arcade-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
    draft->file = mkstemp(draft->path.bytes);
    if (draft->file < 0)
        return errno;
    fchmod(draft->file, mode); /* some disks have no modes */
    return 0;
}

int atomic_file_end(AtomicFile *draft, const char *path, int error)
{
    if (draft->file >= 0) {
        if (!error && (fsync(draft->file) != 0 || rename(draft->path.bytes, path) != 0))
            error = errno;
        if (error)
            unlink(draft->path.bytes);
        close(draft->file);
    }
    buffer_free(&draft->path);
    return error;
}

int atomic_file_write_bytes(int file, const char *bytes, size_t size)
{
    for (size_t left = size; left > 0;) {
        ssize_t written = write(file, bytes, left);
        if (written < 0)
            return errno;
        bytes += written;
        left -= written;
    }
    return 0;
}

int atomic_file_write_all(int file, const char *text)
{
    return atomic_file_write_bytes(file, text, strlen(text));
}

int atomic_file_replace_bytes(const char *path, const char *bytes, size_t size, mode_t mode)
{
    AtomicFile draft;
    int error = atomic_file_begin(&draft, path, mode);
    return atomic_file_end(&draft, path,
                           error ? error : atomic_file_write_bytes(draft.file, bytes, size));
}

int atomic_file_replace(const char *path, const char *text, mode_t mode)
{
    return atomic_file_replace_bytes(path, text, strlen(text), mode);
}
