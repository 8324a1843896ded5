#include "server/commands/replay_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A shorter file is done before anyone could read a number. */
enum { LONG_FILE_BYTES = 64 * 1024, WHOLE = 100 };

typedef struct {
    int64_t size;
    int percent_shown;
} ProgressShown;

static void show_progress(void *context, size_t bytes_read)
{
    ProgressShown *meter = context;
    int percent = (int)((int64_t)bytes_read * WHOLE / meter->size);
    if (percent != meter->percent_shown)
        fprintf(stderr, "\rplaying it through: %3d%%", percent);
    meter->percent_shown = percent;
}

bool replay_file_load(const char *path, Replay *replay, Problem *problem)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return problem_set(problem, "%s: %s", path, strerror(errno));
    struct stat status = {0};
    fstat(fileno(file), &status);
    ProgressShown meter = {status.st_size, -1};
    bool shown = meter.size >= LONG_FILE_BYTES && isatty(STDERR_FILENO);
    Problem cause = {"it is a folder"};
    bool good = !S_ISDIR(status.st_mode) &&
                replay_read(file, replay, shown ? show_progress : NULL, &meter, &cause);
    if (shown)
        fputs("\r                        \r", stderr);
    fclose(file);
    /* The end of a long path says more than its start, and the cause must fit. */
    enum { PATH_SHOWN = 120 };
    size_t cut = strlen(path) > PATH_SHOWN ? strlen(path) - PATH_SHOWN : 0;
    return good || problem_set(problem, "%s%s: %s", cut ? "..." : "", path + cut, cause.text);
}
