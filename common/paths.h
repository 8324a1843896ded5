/* Where the user's files go, by the XDG base directory rules. */
#pragma once

#include "common/buffer.h"

typedef enum { PATHS_CONFIG, PATHS_DATA, PATHS_STATE } PathsKind;

/* Adds the arcade's folder of that kind to `path`. False if the user has no home. */
bool paths_folder(PathsKind kind, Buffer *path);
/* Makes a folder and its parents, for the user alone. On failure, errno says why. */
bool paths_make_folder(const char *path);
