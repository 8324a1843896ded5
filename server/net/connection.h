/* A socket with a session on it. */
#pragma once

#include "common/tls.h"
#include "server/net/pump.h"
#include "server/session/turns.h"

/* Descriptors beyond the most clients, for connections that are being said goodbye to. */
enum { SPARE_CONNECTIONS = 24 };

/* What all connections share. */
typedef struct {
    Pump *pump;
    const Verb *verbs;
    SSL_CTX *tls;
    bool require_tls; /* of other machines */
    int count;
    List leaving; /* the first to be dismissed first */
} Connections;

/* Accepts a waiting client. The connection frees itself when it closes. */
void connection_accept(uv_stream_t *listener, Connections *all);
