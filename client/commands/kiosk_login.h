/* A visitor who comes by SSH has no files here, so they say who they are. */
#pragma once

#include "client/link/client_state.h"

/* Sets the target's `kiosk_address`, if sshd has told where the visitor is. Returns whether it has.
 */
bool kiosk_login_find_address(Target *target);
/* As client_state_open, but first asks for a name, or for the code from an earlier visit. */
bool kiosk_login_open(ClientState *client, uv_loop_t *loop, const Target *target, Problem *problem);
/* Tells a visitor who has played how to come back as the same person. */
void kiosk_login_say_goodbye(ClientState *client);
