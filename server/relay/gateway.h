/* The server's side of its relays. Everyone behind one has an ordinary session here, whose
 * transport is that relay's tunnel, so names, bans and limits need no code of their own. */
#pragma once

#include "server/relay/tunnel.h"
#include "server/session/session.h"

/* Start with the first three fields. */
typedef struct {
    Hub *hub;
    const Service *service;
    Bus *bus;
    List relays;
} Gateway;

void gateway_receive(Gateway *gateway, const char *bytes, size_t size);
/* Drops every relay at once. Their clients are told nothing, since they wait there for the next
 * server. */
void gateway_close(Gateway *gateway);
