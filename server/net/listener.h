/* The sockets that the server listens on. */
#pragma once

#include "common/address.h"
#include "server/net/connection.h"

typedef struct {
    uv_loop_t *loop;
    Connections *connections;
    bool for_metrics; /* and for nothing else */
    List sockets;
} Listener;

/* Listens on every address that the host resolves to and this machine has. */
bool listener_add(Listener *listener, const Address *address, Problem *problem);
/* Listens on IPv4 loopback, and on IPv6 loopback where there is one. */
bool listener_add_loopback(Listener *listener, int port, Problem *problem);
/* Listens on every address, at the port that `local` has on loopback, and without disturbing it. */
bool listener_add_around(Listener *listener, const Listener *local, bool ipv6_too,
                         Problem *problem);
/* Prints a `listening on` line for each socket. */
void listener_announce(const Listener *listener);
/* Whether only this machine can reach it. */
bool listener_is_local(const Listener *listener);
/* Where it listens: for other machines, if anywhere. */
Address listener_address(const Listener *listener);
/* An address at which others are likely to reach it. On failure only its port is of use. */
bool listener_guess_address(const Listener *listener, Address *address, Problem *problem);
void listener_close(Listener *listener);
