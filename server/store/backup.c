#include "server/store/backup.h"

#include "common/atomic_file.h"
#include "server/store/folder.h"
#include "server/store/schema.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool may_replace(const char *path, const struct stat *original, Problem *problem)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (status.st_dev == original->st_dev && status.st_ino == original->st_ino)
        return problem_set(problem, "%s is the database itself", path);
    return (S_ISREG(status.st_mode) && schema_inspect(path, &(Problem){0})) ||
           problem_set(problem, "%s exists and is not a backup; choose another name", path);
}

static bool copy(const char *original, const char *path, Problem *problem)
{
    AtomicFile draft;
    Database database = {0};
    int error = atomic_file_begin(&draft, path, ATOMIC_FILE_PRIVATE);
    if (!error) {
        /* With a leading "./", no name can be taken for a URI. */
        Buffer name = {0};
        buffer_printf(&name, "%s%s", path[0] == '/' ? "" : "./", draft.path.bytes);
        database_open_to_read(&database, original);
        database_run(&database, "VACUUM INTO ?", VALUES(TEXT(name.bytes)));
        database_close(&database);
        buffer_free(&name);
    }
    error = atomic_file_end(&draft, path, database.error ? EIO : error);
    return !error || problem_set(problem, "can't write %s: %s", path,
                                 database.error ? sqlite3_errstr(database.error) : strerror(error));
}

bool backup_make(const char *folder, const char *path, Problem *problem)
{
    Buffer original = {0};
    buffer_printf(&original, "%s/" FOLDER_DATABASE, folder);
    struct stat status;
    bool made = stat(original.bytes, &status) == 0
                    ? may_replace(path, &status, problem) && copy(original.bytes, path, problem)
                    : problem_set(problem, "can't read %s: %s; is --data right?", original.bytes,
                                  strerror(errno));
    buffer_free(&original);
    return made;
}
