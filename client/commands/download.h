/* `arcade save RUN FILE`. */
#pragma once

#include "client/commands/arguments.h"

int download_run(ClientState *client, const Arguments *arguments, Problem *problem);
