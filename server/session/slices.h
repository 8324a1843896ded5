/* What a transport tells its session. Requests are carried out in order, a few at a time, so that
 * connections take turns. */
#pragma once

#include "server/session/session.h"

#define TOO_MANY_AT_ADDRESS                                                                        \
    "your address has too many connections; the host can raise --max-per-address"

#define TIME_TO_HELLO (30 * SECOND)

/* Why one more session from there would be refused, or NULL. */
const char *session_why_no_place(Hub *hub, const Origin *origin, bool relayed);
void session_open(Session *session, Hub *hub, const Transport *transport, const Service *service,
                  const Origin *origin);
void session_receive(Session *session, const char *bytes, size_t size);
/* The peer will send no more. The session finishes once it has answered all. */
void session_hang_up(Session *session);
void session_drained(Session *session);
/* The last call, whoever closed the connection. */
void session_closed(Session *session);
