/* From a line to its handler: finding it in the table of requests, and the checks that all share.
 */
#pragma once

#include "server/session/request.h"

/* Each includes those before it. */
typedef enum { NEEDS_NOTHING, NEEDS_HELLO, NEEDS_ROOM } Needs;

/* One row of the table of requests. */
struct Verb {
    const char *type;
    void (*handle)(Request *request);
    Needs needs;
    unsigned right; /* that it takes in the room, if any */
    /* Optional, for a request that is `careful`: false, with a question, if it has a price. */
    bool (*is_harmless)(const Request *request, Problem *question);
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
/* Has a request go on as the one in `fields`, which it takes over. It keeps its `id`. */
void dispatch_instead(Request *request, cJSON *fields);
/* Runs it, and answers if that finishes it. False if it has more to do. */
bool dispatch_continue(Request *request, bool as_chore);
/* Runs it ahead of its turn if it needs no reply. If false, it is still for dispatch_continue. */
bool dispatch_overtake(Request *request);
