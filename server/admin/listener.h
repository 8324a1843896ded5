/* The server's end of the admin socket. */
#pragma once

#include "common/tls.h"
#include "server/hub/hub.h"

#include <uv.h>

/* A zeroed Desk is closed. */
typedef struct {
    uv_pipe_t listener;
    Hub *hub;
    const char *folder;
    char fingerprint[TLS_FINGERPRINT_SIZE];
    List visits;
} Desk;

/* A failure is only logged: the games don't need it. */
void desk_open(Desk *desk, uv_loop_t *loop, Hub *hub, const char *folder, const SSL_CTX *tls);
void desk_close(Desk *desk);
