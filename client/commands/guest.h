/* A guest who comes by SSH has no files here, so they say who they are. */
#pragma once

#include "client/link/client_state.h"

/* Sets the target's `guest_address`, if sshd has told where the guest is. Returns whether it has.
 */
bool guest_find_address(Target *target);
/* As client_state_open, but first asks for a name, or for the code from an earlier visit. */
bool guest_open(ClientState *client, uv_loop_t *loop, const Target *target, Problem *problem);
/* Tells a guest who has played how to come back as the same person. */
void guest_say_goodbye(ClientState *client);
