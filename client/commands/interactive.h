/* The commands that take over the terminal. Each enters its room first, so that a refusal is one
 * plain line at the shell's prompt. */
#pragma once

#include "client/commands/arguments.h"

int interactive_lobby(Session *session, const Arguments *arguments, Problem *problem);
int interactive_play(Session *session, const Arguments *arguments, Problem *problem);
int interactive_join(Session *session, const Arguments *arguments, Problem *problem);
int interactive_replay(Session *session, const Arguments *arguments, Problem *problem);
int interactive_watch(Session *session, const Arguments *arguments, Problem *problem);
