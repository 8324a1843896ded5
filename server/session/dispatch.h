/* From a line to its handler: the table of requests, and the checks that they all share. */
#pragma once

#include "server/session/request.h"

/* Parses a request, finds its verb and charges it to the connection's rate. */
Request *dispatch_begin(Session *session, Line line);
/* Runs it, and answers if that finishes it. False if it has more to do. */
bool dispatch_continue(Request *request, bool as_chore);
/* Runs it ahead of its turn if it needs no reply. If false, it is still for dispatch_continue. */
bool dispatch_overtake(Request *request);
