/* A copy of the database as it was at one moment, whether or not a server is writing it. */
#pragma once

#include "common/base.h"

/* It replaces an earlier backup at `path`, but no other file. */
bool backup_make(const char *folder, const char *path, Problem *problem);
