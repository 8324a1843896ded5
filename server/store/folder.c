#include "server/store/folder.h"

#include "common/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A server that was just killed takes a moment to let go. */
enum { TRIES = 20, MS_BETWEEN_TRIES = 50, PID_SIZE = 16 };

bool folder_find(const char *chosen, Buffer *path, Problem *problem)
{
    if (chosen && chosen[0])
        buffer_add_text(path, chosen);
    else if (chosen || !paths_folder(PATHS_DATA, path))
        return problem_set(problem, "there is no folder to keep runs in; choose one with --data");
    return true;
}

static bool refuse_taken(int folder, const char *path, const char *advice, Problem *problem)
{
    char pid[PID_SIZE] = "";
    int file = openat(folder, FOLDER_PID, O_RDONLY | O_CLOEXEC);
    bool known = file >= 0 && read(file, pid, sizeof pid - 1) > 0;
    if (file >= 0)
        close(file);
    close(folder);
    return problem_set(problem, "%s is in use by arcade-server (process %s); %s", path,
                       known ? pid : "unknown", advice);
}

static void sign(int folder)
{
    int file =
        openat(folder, FOLDER_PID, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    dprintf(file, "%ld", (long)getpid());
    close(file);
}

/* The lock is on the folder itself, since a full or read-only disk has no room for a lock file. */
bool folder_claim(const char *path, const char *advice, Problem *problem)
{
    paths_make_folder(path);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno != ENOTDIR || problem_set(problem, "%s is not a folder", path);
    for (int tries = 1; flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; tries++) {
        if (tries == TRIES)
            return refuse_taken(folder, path, advice, problem);
        poll(NULL, 0, MS_BETWEEN_TRIES);
    }
    /* A file of root's, left by a restore, could not be replaced by the folder's own user. */
    struct stat status;
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid())
        sign(folder);
    return true;
}
