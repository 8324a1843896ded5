/* From a line to its handler: finding it in the table of requests, and the checks that all share.
 */
#pragma once

#include "server/session/request.h"

/* Each includes those before it. The owner is in charge, and so are an absent owner's players. */
typedef enum { NEEDS_NOTHING, NEEDS_HELLO, NEEDS_ROOM, NEEDS_CHARGE, NEEDS_OWNER } Needs;

/* One row of the table of requests. */
struct Verb {
    const char *type;
    void (*handle)(Request *request);
    Needs needs;
    /* Without an `id`, it may go past an earlier request that is waiting for the disk. */
    bool may_overtake;
    bool automatic; /* clients send it by themselves, so it doesn't show that anyone is there */
    /* Optional: whether this request is paced in some other way than by the connection's rate. */
    bool (*is_free)(const Request *request);
    /* Optional: whether this request is carried out even past the connection's rate. */
    bool (*always_counts)(const Request *request);
};

/* Parses a request, finds its verb and charges it to the connection's rate. */
Request *dispatch_begin(Session *session, Line line);
/* Runs it, and answers if that finishes it. False if it has more to do. */
bool dispatch_continue(Request *request, bool as_chore);
/* Runs it ahead of its turn if it needs no reply. If false, it is still for dispatch_continue. */
bool dispatch_overtake(Request *request);
