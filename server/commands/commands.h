/* What arcade-server does besides serving. Each returns the exit code. */
#pragma once

#include "server/config.h"

int command_verify(const Config *config);
int command_cast(const Config *config);
int command_admin(const Config *config);

/* Prints the problem, and returns `status`. */
int command_fail(const Problem *problem, int status);
