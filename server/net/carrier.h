/* Carries a session on a connection, as bare lines or in WebSocket messages. */
#pragma once

#include "server/net/connection.h"

/* The session may be refused at once. */
void carrier_open(Connection *connection, const Origin *origin, bool websocket);
void carrier_receive(Connection *connection, const char *bytes, size_t size);
/* Lets go of the session without a word. It does nothing if there is none. */
void carrier_close(Connection *connection);
