/* --kiosk: the user is a visitor of this machine, as over SSH, and may only play. */
#pragma once

#include "client/commands/arguments.h"

/* Seals the process, and checks the command. If sshd passed on a command that the visitor gave,
 * that takes the place of the host's, but for the server. Call it once. */
bool kiosk_enter(const Command commands[], Arguments *arguments, Problem *problem);
