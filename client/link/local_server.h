/* Starts a server in the background for someone who named none. It outlives this client, and stops
 * by itself soon after its last one. */
#pragma once

#include "client/link/link.h"

/* Starts one on the loopback `address`, and connects. If another client's server gets there first,
 * that one will do. On failure the link's `problem` has the server's own reason. */
bool local_server_start(Link *link, const Address *address);
