/* Replay files named on the command line. */
#pragma once

#include "server/history/replay.h"

/* Reads and checks one, showing progress if it is slow and standard error is a terminal. The
 * problem begins with the path. */
bool replay_file_load(const char *path, Replay *replay, Problem *problem);
