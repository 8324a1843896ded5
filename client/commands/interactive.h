/* The commands that take over the terminal. Each enters its room first, so that a refusal is one
 * plain line at the shell's prompt. */
#pragma once

#include "client/commands/arguments.h"

int interactive_lobby(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_play(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_cup(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_join(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_replay(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_watch(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_continue(ClientState *client, const Arguments *arguments, Problem *problem);
int interactive_race(ClientState *client, const Arguments *arguments, Problem *problem);
