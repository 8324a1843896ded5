/* `arcade save RUN FILE`. */
#pragma once

#include "client/commands/arguments.h"

int download_run(Session *session, const Arguments *arguments, Problem *problem);
