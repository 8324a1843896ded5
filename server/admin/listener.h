/* The server's end of the admin socket. */
#pragma once

#include "common/tls.h"
#include "server/hub/hub.h"

#include <uv.h>

/* A zeroed AdminListener is closed. */
typedef struct {
    uv_pipe_t pipe;
    Hub *hub;
    const char *folder;
    char fingerprint[TLS_FINGERPRINT_SIZE];
    List connections;
} AdminListener;

/* A failure is only logged: the games don't need it. */
void admin_listener_open(AdminListener *listener, uv_loop_t *loop, Hub *hub, const char *folder,
                         const SSL_CTX *tls);
void admin_listener_close(AdminListener *listener);
