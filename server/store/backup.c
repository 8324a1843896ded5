#include "server/store/backup.h"

#include "common/atomic_file.h"
#include "server/store/folder.h"
#include "server/store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* SQLite's header says so, and a backup's never does. */
static bool keeps_a_log(const char *path)
{
    enum { WRITE_VERSION_AT = 18, WITH_LOG = 2 };
    uint8_t version = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool known = file >= 0 && pread(file, &version, 1, WRITE_VERSION_AT) == 1;
    if (file >= 0)
        close(file);
    return known && version == WITH_LOG;
}

/* Whether a server uses that name in that folder, though the file may be missing just now. */
static bool is_a_servers_file(const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    Buffer pid = {0};
    buffer_printf(&pid, "%.*s" FOLDER_PID, (int)(name - path), path);
    bool in_data_folder = access(pid.bytes, F_OK) == 0;
    buffer_free(&pid);
    bool is_beside = strcmp(name, FOLDER_DATABASE "-wal") == 0 ||
                     strcmp(name, FOLDER_DATABASE "-shm") == 0 ||
                     strcmp(name, FOLDER_CERTIFICATE) == 0;
    return in_data_folder && (is_beside || strcmp(name, FOLDER_DATABASE) == 0);
}

static bool may_replace(const char *path, const struct stat *original, Problem *problem)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && status.st_dev == original->st_dev && status.st_ino == original->st_ino)
        return problem_set(problem, "%s is the database itself", path);
    if (exists && !(S_ISREG(status.st_mode) && schema_inspect(path, &(Problem){0})))
        return problem_set(problem, "%s exists and is not a backup; choose another name", path);
    return !(is_a_servers_file(path) || keeps_a_log(path)) ||
           problem_set(problem, "%s is a server's own file, not a backup; choose another name",
                       path);
}

enum { MAX_CERTIFICATE_BYTES = 64 * 1024 };

/* Into an empty file. Reading every page also shows any damage. */
static bool copy(const char *original, const AtomicFile *file, Database *database)
{
    /* With a leading "./", no name can be taken for a URI. */
    Buffer name = {0};
    buffer_printf(&name, "%s%s", file->path.bytes[0] == '/' ? "" : "./", file->path.bytes);
    database_open_to_read(database, original);
    database_run(database, "VACUUM INTO ?", VALUES(TEXT(name.bytes)));
    database_close(database);
    buffer_free(&name);
    return !database->error;
}

static bool explain(const char *doing, const char *path, const Database *database, int error,
                    Problem *problem)
{
    return !error ||
           problem_set(problem, "can't %s %s: %s", doing, path,
                       database->error ? sqlite3_errstr(database->error) : strerror(error));
}

/* Returns 0 or an errno. A server that was given a certificate may have none of its own. */
static int add_certificate(const char *folder, const AtomicFile *backup, Database *database)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/" FOLDER_CERTIFICATE, folder);
    int file = open(path.bytes, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    int error = file < 0 && errno != ENOENT ? errno : 0;
    buffer_free(&path);
    if (file < 0)
        return error;
    char *text = must_alloc(MAX_CERTIFICATE_BYTES);
    error = read(file, text, MAX_CERTIFICATE_BYTES - 1) < 0 ? errno : 0;
    close(file);
    database_open_plainly(database, backup->path.bytes);
    database_run(database, "INSERT OR REPLACE INTO settings VALUES ('certificate', ?)",
                 VALUES(TEXT(text)));
    database_close(database);
    free(text);
    return database->error ? EIO : error;
}

static bool write_backup(const char *folder, const char *original, const char *path,
                         Problem *problem)
{
    AtomicFile file;
    Database database = {0};
    int error = atomic_file_begin(&file, path, ATOMIC_FILE_PRIVATE);
    if (!error)
        error = copy(original, &file, &database) ? add_certificate(folder, &file, &database) : EIO;
    return explain("write", path, &database, atomic_file_end(&file, path, error), problem);
}

bool backup_make(const char *folder, const char *path, Problem *problem)
{
    Buffer original = {0};
    buffer_printf(&original, "%s/" FOLDER_DATABASE, folder);
    struct stat status;
    bool made = stat(original.bytes, &status) == 0
                    ? may_replace(path, &status, problem) &&
                          write_backup(folder, original.bytes, path, problem)
                    : problem_set(problem, "can't read %s: %s; is --data right?", original.bytes,
                                  strerror(errno));
    buffer_free(&original);
    return made;
}

/* A file that will take its place in the data folder. */
typedef struct {
    Buffer path;
    AtomicFile file;
} Replacement;

static int begin_replacement(Replacement *replacement, const char *folder, const char *name)
{
    struct stat owner;
    buffer_printf(&replacement->path, "%s/%s", folder, name);
    int error = atomic_file_begin(&replacement->file, replacement->path.bytes, ATOMIC_FILE_PRIVATE);
    if (!error && (stat(folder, &owner) != 0 ||
                   (owner.st_uid != geteuid() &&
                    fchown(replacement->file.file, owner.st_uid, owner.st_gid) != 0)))
        error = errno;
    return error;
}

static int end_replacement(Replacement *replacement, int error)
{
    if (replacement->path.size)
        error = atomic_file_end(&replacement->file, replacement->path.bytes, error);
    buffer_free(&replacement->path);
    return error;
}

/* Moves the certificate out of the copy, if the backup has one. */
static int split_certificate(const char *folder, const AtomicFile *copied, Replacement *certificate,
                             Database *database)
{
    int error = 0;
    database_open_plainly(database, copied->path.bytes);
    Query query =
        database_query(database, "SELECT value FROM settings WHERE name = 'certificate'", NULL);
    while (query_next(&query)) {
        error = begin_replacement(certificate, folder, FOLDER_CERTIFICATE);
        if (!error)
            error = atomic_file_write_all(certificate->file.file, query_text(&query, 0));
    }
    database_run(database, "DELETE FROM settings WHERE name = 'certificate'", NULL);
    database_script(database, "PRAGMA journal_mode = WAL"); /* it is a backup no longer */
    database_close(database);
    return database->error ? EIO : error;
}

static int move_aside(const char *folder, bool certificate_too, Buffer *report)
{
    static const char *const names[] = {FOLDER_DATABASE, FOLDER_DATABASE "-wal",
                                        FOLDER_DATABASE "-shm", FOLDER_CERTIFICATE};
    Buffer aside = {0};
    buffer_printf(&aside, "%s/replaced-XXXXXX", folder);
    int error = mkdtemp(aside.bytes) ? 0 : errno;
    for (int i = 0; !error && i < COUNT_OF(names) - !certificate_too; i++) {
        Buffer from = {0};
        Buffer to = {0};
        buffer_printf(&from, "%s/%s", folder, names[i]);
        buffer_printf(&to, "%s/%s", aside.bytes, names[i]);
        if (rename(from.bytes, to.bytes) != 0 && errno != ENOENT)
            error = errno;
        buffer_free(&from);
        buffer_free(&to);
    }
    if (rmdir(aside.bytes) != 0 && errno != ENOENT)
        buffer_printf(report, "what was there before is now in %s\n", aside.bytes);
    buffer_free(&aside);
    return error;
}

/* Nothing in the folder changes until both new files are whole. */
bool backup_restore(const char *folder, const char *path, Buffer *report, Problem *problem)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return problem_set(problem, "can't read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return problem_set(problem, "%s is not a backup", path);
    if (!schema_inspect(path, problem) || !folder_claim(folder, "stop it first", problem))
        return false;
    Replacement copied = {0};
    Replacement certificate = {0};
    Database database = {0};
    int error = begin_replacement(&copied, folder, FOLDER_DATABASE);
    if (!error)
        error = copy(path, &copied.file, &database)
                    ? split_certificate(folder, &copied.file, &certificate, &database)
                    : EIO;
    bool has_certificate = certificate.path.size;
    if (!error)
        error = move_aside(folder, has_certificate, report);
    error = end_replacement(&copied, end_replacement(&certificate, error));
    if (!error)
        buffer_printf(report, "restored %s from %s\n%s", folder, path,
                      has_certificate ? ""
                                      : "that backup has no certificate, so " FOLDER_CERTIFICATE
                                        " was left as it is\n");
    return explain("restore", path, &database, error, problem);
}
