/* `arcade code [CODE]`: the same person on another machine. */
#pragma once

#include "client/commands/arguments.h"

int code_command(ClientState *client, const Arguments *arguments, Problem *problem);
