#include "client/link/files.h"

#include "client/link/text_file.h"
#include "common/atomic_file.h"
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
    USUAL_MODE = 0666,
    MAX_LOG_BYTES = 1024 * 1024,
    MAX_CONFIG_BYTES = 64 * 1024,
    LOCK_TRIES = 200,
    LOCK_RETRY_MS = 10,
};

static bool sealed;

void files_seal(void)
{
    sealed = true;
}

static bool make_place(PathsKind kind, const char *name, Buffer *path)
{
    if (sealed || !paths_folder(kind, path) || !paths_make_folder(path->bytes))
        return false;
    buffer_printf(path, "/%s", name);
    return true;
}

static int open_own(const char *name, int flags)
{
    Buffer path = {0};
    int file = make_place(PATHS_STATE, name, &path)
                   ? open(path.bytes, flags | O_CLOEXEC, ATOMIC_FILE_PRIVATE)
                   : -1;
    buffer_free(&path);
    return file;
}

/* For a pipe or a device, which must stay what it is. Returns 0 or an errno. */
static int write_in_place(const char *path, const Buffer *contents)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int error = atomic_file_write_bytes(file, contents->bytes, contents->size);
    close(file);
    return error;
}

void files_read_own_text(const char *name, char *text, size_t size)
{
    static const char unseen[] = " \t\r\n\xEF\xBB\xBF"; /* the last three are a byte-order mark */
    char bytes[BUFSIZ];
    int file = open_own(name, O_RDONLY | O_NONBLOCK);
    ssize_t count = file < 0 ? 0 : read(file, bytes, sizeof bytes);
    if (file >= 0)
        close(file);
    Buffer whole = {0};
    text_file_add(&whole, bytes, count < 0 ? 0 : count);
    snprintf(text, size, "%s", buffer_text(&whole) + strspn(buffer_text(&whole), unseen));
    buffer_free(&whole);
}

void files_write_own_word(const char *name, const char *word)
{
    Buffer path = {0};
    Buffer line = {0};
    buffer_printf(&line, "%s\n", word);
    if (make_place(PATHS_STATE, name, &path))
        atomic_file_replace(path.bytes, line.bytes, ATOMIC_FILE_PRIVATE);
    buffer_free(&line);
    buffer_free(&path);
}

void files_add_own_path(Buffer *path, const char *name)
{
    paths_folder(PATHS_STATE, path);
    buffer_printf(path, "/%s", name);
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

/* Returns 0 or an errno. */
static int read_small(int file, Buffer *bytes)
{
    char piece[BUFSIZ];
    ssize_t count;
    while ((count = read(file, piece, sizeof piece)) > 0) {
        buffer_add(bytes, piece, count);
        if (bytes->size > MAX_CONFIG_BYTES)
            return EFBIG;
    }
    return count < 0 ? errno : 0;
}

bool files_read_config(const char *name, Buffer *path, Buffer *bytes, Problem *problem)
{
    if (sealed || !paths_folder(PATHS_CONFIG, path))
        return true;
    buffer_printf(path, "/%s", name);
    int file = open(path->bytes, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int error = file < 0 ? errno : read_small(file, bytes);
    if (file >= 0)
        close(file);
    /* A folder that we may not enter, as after `su`, is not known to hold any. */
    bool missing = file < 0 && access(path->bytes, F_OK) != 0;
    return !error || missing || problem_set(problem, "can't read it: %s", strerror(error));
}

void files_offer_config(const char *name, const char *text)
{
    Buffer path = {0};
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file =
        make_place(PATHS_CONFIG, name, &path) ? open(path.bytes, flags, ATOMIC_FILE_PRIVATE) : -1;
    if (file >= 0) {
        if (atomic_file_write_all(file, text) != 0)
            unlink(path.bytes);
        close(file);
    }
    buffer_free(&path);
}

bool files_is_path(const char *word)
{
    return strpbrk(word, "/.") || (!sealed && access(word, F_OK) == 0);
}

static mode_t usual_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return USUAL_MODE & ~mask;
}

bool files_save(const char *path, const Buffer *contents, Problem *problem)
{
    struct stat old;
    int error;
    if (sealed) {
        error = EPERM;
    } else if (stat(path, &old) != 0) {
        error = atomic_file_replace_bytes(path, contents->bytes, contents->size, usual_mode());
    } else if (!S_ISREG(old.st_mode)) {
        error = write_in_place(path, contents);
    } else if (access(path, W_OK) != 0) {
        error = errno;
    } else {
        char *real = realpath(path, NULL); /* so that a link stays a link */
        error = atomic_file_replace_bytes(real ? real : path, contents->bytes, contents->size,
                                          old.st_mode & USUAL_MODE);
        free(real);
    }
    return !error || problem_set(problem, "can't write %s: %s", path, strerror(error));
}
