#include "common/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool paths_folder(PathsKind kind, Buffer *path)
{
    static const struct {
        const char *variable, *under_home;
    } kinds[] = {
        [PATHS_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [PATHS_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [PATHS_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *chosen = getenv(kinds[kind].variable);
    const char *home = getenv("HOME");
    if (chosen && chosen[0] == '/')
        buffer_printf(path, "%s/arcade", chosen);
    else if (home && home[0])
        buffer_printf(path, "%s/%s/arcade", home, kinds[kind].under_home);
    else
        return false;
    return true;
}

bool paths_make_folder(const char *path)
{
    char *parent = must_strdup(path);
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, S_IRWXU); /* a failure here shows in the last step */
        *slash = '/';
    }
    free(parent);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}
