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
    SSL_CTX *const *tls; /* where the one in use is, since a reload replaces it */
    List connections;
} AdminListener;

/* A failure is only logged: the games don't need it. */
void admin_listener_open(AdminListener *listener, uv_loop_t *loop, Hub *hub, const char *folder,
                         SSL_CTX *const *tls);
void admin_listener_close(AdminListener *listener);
