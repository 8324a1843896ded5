/* The file behind --password-file. */
#pragma once

#include "server/base/secret.h"

/* The password is its first line that isn't blank, without the line's ending. */
bool password_file_read(const char *path, Digest *password, Problem *problem);
