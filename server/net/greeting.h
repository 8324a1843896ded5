/* A connection until its first line has come, and for as long as it speaks HTTP. */
#pragma once

#include "server/net/connection.h"

void greeting_begin(Connection *connection, const Caller *caller);
void greeting_receive(Connection *connection, const char *bytes, size_t size);
/* The answers so far have gone. */
void greeting_drained(Connection *connection);
/* Its first line will never come. It is taken for a client of the protocol, unless it spoke HTTP.
 */
void greeting_give_up(Connection *connection);
/* It does nothing if the greeting is over. */
void greeting_end(Connection *connection);
