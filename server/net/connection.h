/* A socket with a session on it. */
#pragma once

#include "server/rooms/hub.h"

#include <uv.h>

/* Accepts a waiting client. The connection frees itself when it closes. */
void connection_accept(uv_stream_t *listener, Hub *hub);
