/* A backup is one file: a copy of the database, with the server's own certificate in it. */
#pragma once

#include "common/buffer.h"

/* As things were at one moment, whether or not a server is writing. It replaces an earlier backup
 * at `path`, but no other file. */
bool backup_make(const char *folder, const char *path, Problem *problem);
/* Into a folder that no server is using, for that folder's owner. What was there is moved aside.
 * It adds lines for the host to `report`. */
bool backup_restore(const char *folder, const char *path, Buffer *report, Problem *problem);
