#include "client/link/files.h"

#include "common/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum {
    PRIVATE_MODE = 0600,
    USUAL_MODE = 0666,
    MAX_LOG_BYTES = 1024 * 1024,
    LOCK_TRIES = 200,
    LOCK_RETRY_MS = 10,
};

static bool find_own(const char *name, Buffer *path)
{
    if (!paths_folder(PATHS_STATE, path) || !paths_make_folder(path->bytes))
        return false;
    buffer_printf(path, "/%s", name);
    return true;
}

static int open_own(const char *name, int flags)
{
    Buffer path = {0};
    int file = find_own(name, &path) ? open(path.bytes, flags | O_CLOEXEC, PRIVATE_MODE) : -1;
    buffer_free(&path);
    return file;
}

/* This and the next two return 0 or an errno. */
static int write_all(int file, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(file, text, left);
        if (written < 0)
            return errno;
        text += written;
        left -= written;
    }
    return 0;
}

/* A reader, or a crash, finds either the old file or the whole new one. */
static int replace(const char *path, const char *text, mode_t mode)
{
    const char *slash = strrchr(path, '/');
    Buffer draft = {0};
    buffer_printf(&draft, "%.*s.arcade-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
    int file = mkstemp(draft.bytes);
    int error = file < 0 ? errno : write_all(file, text);
    if (file >= 0) {
        fchmod(file, mode); /* some disks have no modes */
        if (!error && (fsync(file) != 0 || rename(draft.bytes, path) != 0))
            error = errno;
        if (error)
            unlink(draft.bytes);
        close(file);
    }
    buffer_free(&draft);
    return error;
}

/* For a pipe or a device, which must stay what it is. */
static int write_in_place(const char *path, const char *text)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int error = write_all(file, text);
    close(file);
    return error;
}

void files_read_own(const char *name, char *text, size_t size)
{
    int file = open_own(name, O_RDONLY | O_NONBLOCK);
    ssize_t count = file < 0 ? 0 : read(file, text, size - 1);
    text[count < 0 ? 0 : count] = '\0';
    if (file >= 0)
        close(file);
}

void files_write_own(const char *name, const char *text)
{
    Buffer path = {0};
    if (find_own(name, &path))
        replace(path.bytes, text, PRIVATE_MODE);
    buffer_free(&path);
}

int files_open_log(const char *name)
{
    int log = open_own(name, O_RDWR | O_CREAT | O_APPEND);
    if (log < 0 || lseek(log, 0, SEEK_END) <= MAX_LOG_BYTES)
        return log;
    close(log);
    return open_own(name, O_RDWR | O_APPEND | O_TRUNC);
}

int files_lock(void)
{
    int lock = open_own(".", O_RDONLY);
    for (int i = 0; lock >= 0 && i < LOCK_TRIES; i++) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        uv_sleep(LOCK_RETRY_MS);
    }
    return lock;
}

void files_unlock(int *lock)
{
    if (*lock >= 0)
        close(*lock);
    *lock = -1;
}

bool files_is_path(const char *word)
{
    return strpbrk(word, "/.") || access(word, F_OK) == 0;
}

static mode_t usual_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return USUAL_MODE & ~mask;
}

bool files_save(const char *path, const char *text, Problem *problem)
{
    struct stat old;
    int error;
    if (stat(path, &old) != 0) {
        error = replace(path, text, usual_mode());
    } else if (!S_ISREG(old.st_mode)) {
        error = write_in_place(path, text);
    } else if (access(path, W_OK) != 0) {
        error = errno;
    } else {
        char *real = realpath(path, NULL); /* so that a link stays a link */
        error = replace(real ? real : path, text, old.st_mode & USUAL_MODE);
        free(real);
    }
    return !error || problem_set(problem, "can't write %s: %s", path, strerror(error));
}
