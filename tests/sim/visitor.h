/* One simulated client. It knows only what it has been told, and checks each message as it reads
 * it: replies come once each and in order, and a diff follows the frame before it. */
#pragma once

#include "client/link/show.h"
#include "tests/sim/promises.h"
#include "tests/support/fake_transport.h"

enum { MAX_UNANSWERED = 64, NOT_A_SEEK = -1, VISITOR_TEXT_SIZE = 64 };

/* What is needed to judge a request's reply. */
typedef struct {
    int sought;       /* the tick that it asked to see */
    unsigned right;   /* that it takes, or 0 */
    Buffer *promises; /* to which the run in its reply goes, or NULL */
    int roles;        /* how many `you` events had come before it */
    int full_frames;  /* likewise */
} Asked;

/* All that begins afresh with each connection. */
typedef struct {
    FakeTransport *transport; /* NULL between connections */

    LineReader lines;
    int asked, answered;
    Asked requests[MAX_UNANSWERED]; /* by id */
    int roles, full_frames, denials;
    int beat, beat_answered;
    bool greeted, dismissed;
    bool stale; /* its relay has lost the server at some time, which may have crashed */

    Frame frame;
    Show show;
    bool unshown; /* a relay let it in with no frame, so `left` must precede any frame or reply */
    cJSON *room, *you; /* the latest of these events; NULL outside a room */
} Visit;

typedef struct {
    Visit visit;
    Promises *promises;      /* everyone's */
    FakeTransport *forsaken; /* an old connection that the server still thinks is good */
    char token[VISITOR_TEXT_SIZE], ticket[VISITOR_TEXT_SIZE];
    char name[VISITOR_TEXT_SIZE];
    char person[VISITOR_TEXT_SIZE]; /* whom it must come back as; or "" if it can't be sure */
    bool gave_name;                 /* in a hello, since one was last answered */
    bool may_be_another;            /* its token has several people, or the server has crashed */
    char run[VISITOR_TEXT_SIZE];    /* the last that it heard was stored */
    uint64_t digest;                /* of every line that it has read */

    Time stalled_until; /* reads nothing */
    Time deaf_until;    /* reads, but answers no beats */
    Time delayed_until; /* nothing that it sends arrives */
} Visitor;

/* Says hello, with the token and the ticket if it has them. `name` may be NULL. */
void visitor_connect(Visitor *visitor, FakeTransport *transport, const char *name, bool beats);
/* The server sees the connection close. */
void visitor_drop(Visitor *visitor);
/* The server sees nothing. */
void visitor_vanish(Visitor *visitor);
/* Closes both connections. */
void visitor_go_home(Visitor *visitor);

/* Closes whichever of them is to that hub. */
void visitor_leave_hub(Visitor *visitor, const Hub *hub);

bool visitor_can_ask(const Visitor *visitor);
/* Both send and delete a request, if the visitor can ask; the first gives it an id. */
void visitor_ask(Visitor *visitor, cJSON *request);
void visitor_tell(Visitor *visitor, cJSON *request);
/* Reads at most that many bytes. */
void visitor_read(Visitor *visitor, size_t most);
void visitor_answer_beat(Visitor *visitor);
/* If the standings have its person, that is under its own name. Returns whether they have. */
bool visitor_require_tally(const Visitor *visitor);
