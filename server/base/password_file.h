/* The files behind --password-file and --nats-secret. */
#pragma once

#include "common/base.h"

/* It must fit in a `hello`, however it is escaped. */
enum { PASSWORD_SIZE = 512 + 1 };

/* The password is its first line that isn't blank, without spaces at either end. */
bool password_file_read(const char *path, char password[PASSWORD_SIZE], Problem *problem);
