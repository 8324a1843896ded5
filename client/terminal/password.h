/* Asks for a secret at the shell's prompt, before the screens open. */
#pragma once

#include "common/base.h"

/* Blocks, and shows nothing of what is typed. False if the user gives up. */
bool password_ask(const char *prompt, char *password, size_t size);
