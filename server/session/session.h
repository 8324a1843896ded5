/* The protocol on one connection: what it holds, what is sent on it, and how it ends. It knows
 * nothing of sockets: whatever carries the bytes supplies a Transport, and calls slices.h. */
#pragma once

#include "common/lines.h"
#include "server/base/rate.h"
#include "server/hub/hub.h"

enum { CHATS_PER_WINDOW = 5, CREATIONS_PER_WINDOW = 20 };

typedef struct Session Session;
typedef struct Request Request;
typedef struct Verb Verb;

/* None of these may call back into the session. */
typedef struct {
    /* Takes all the bytes. False if some must wait; session_drained follows when they are gone. */
    bool (*write)(Session *session, const char *bytes, size_t size);
    void (*pause_reading)(Session *session, bool paused);
    /* Delivers what was written and closes; session_closed follows. */
    void (*finish)(Session *session);
    /* Only a relay has these. One more request is over, and all that it caused has been written. */
    void (*answered)(Session *session);
    const Remote *remote;
} Transport;

/* What a session is a session of: the arcade itself, or a relay that stands in for it. */
typedef struct {
    const Verb *verbs; /* it ends with an empty row */
    /* These two are for after hello. The first sends all that was held back from a slow reader. */
    void (*catch_up)(Session *session);
    void (*set_cut_off)(Session *session, bool cut_off);
    /* The session is over, with or without a hello. */
    void (*retired)(Session *session);
} Service;

typedef struct {
    int seconds; /* since hello */
    int answered;
    bool overdue;
} Beats;

/* Most connections never chat or create, so they get this on first use. */
typedef struct {
    Time chats[CHATS_PER_WINDOW];
    Time creations[CREATIONS_PER_WINDOW];
} RateWindows;

struct Session {
    Hub *hub;
    Link in_hub;
    const Transport *transport;
    const Service *service;
    struct RelayClient *client; /* a relay's */
    Origin origin;
    bool is_kiosk; /* its hello gave an address, so it speaks for someone else */
    Payer payer;   /* whose turns it takes; it has no user before hello */
    Outlet outlet;
    Viewer *viewer; /* after hello */
    Member *member; /* likewise, but not on a relay */

    LineReader lines;
    Request *request; /* begun, and not yet answered */
    Request *next;    /* read while that one waited for the disk */
    Job *unfinished;  /* what one request has left for the next of its kind */
    Task work;
    Waiter waiter;   /* while its request waits for something other than its own job */
    Account *unread; /* counts a large reply until it has gone */
    bool working;    /* output gathers in `gathered`, to go in one write */
    Buffer gathered;
    bool paused, backlogged, ended;
    bool hung_up; /* the peer has sent its last, and waits for the replies */

    Task timer; /* first the wait for hello, then the beats */
    Beats beats;
    Bucket requests, refusals;
    RateWindows *windows;
};

/* The `write` of a session's outlet. */
void session_write(Outlet *outlet, const char *bytes, size_t size);
/* Sends and deletes a message. */
void session_send(Session *session, cJSON *message);
/* The same, in one write with the frames that were waiting for one. Not from within a request. */
void session_send_with_frames(Session *session, cJSON *message);
/* Has a reply of that size count against the budget for history until the peer has taken it. */
void session_charge_reply(Session *session, size_t size);
void session_settle_replies(Session *session);
/* Writes what has gathered while it was `working`. */
void session_flush(Session *session);
/* An `error` message, fit to send whatever the peer's text that it quotes. */
cJSON *session_error(ErrorCode code, const char *message);

/* Lets go of everything but the session's own memory. */
void session_retire(Session *session);
/* Retires it, and has the transport close. */
void session_finish(Session *session);
/* Says `bye` and closes. */
void session_end(Session *session, const char *reason);
/* The same, and tells the client not to come back by itself. */
void session_dismiss(Session *session, const char *reason);
/* Sends an error that answers no request, and ends. */
void session_refuse(Session *session, ErrorCode code, const char *reason);
/* Where the peer is, for the log. */
const char *session_place(const Session *session);
/* Whether it comes through a relay, which then does the beats and the compression. */
bool session_is_relayed(const Session *session);
/* Call when the backlog or the beats have changed whether the reader is behind. */
void session_review_pace(Session *session);
/* NULL for a member without a connection. */
Session *session_of(const Member *member);
