/* The protocol on one connection: lines in, requests carried out in order, replies out.
 * It knows nothing of sockets. Whatever carries the bytes supplies a Transport and calls these. */
#pragma once

#include "common/lines.h"
#include "server/base/rate.h"
#include "server/rooms/member.h"

enum { CHATS_PER_WINDOW = 5, CREATIONS_PER_WINDOW = 20 };

typedef struct Session Session;
typedef struct Request Request;

/* None of these may call back into the session. */
typedef struct {
    /* Takes all the bytes. False if some must wait; session_drained follows when they are gone. */
    bool (*write)(Session *session, const char *bytes, size_t size);
    void (*pause_reading)(Session *session, bool paused);
    /* Delivers what was written and closes; session_closed follows. */
    void (*finish)(Session *session);
} Transport;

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
    Origin origin;
    Outlet outlet;
    Member *member; /* after hello */

    LineReader lines;
    Request *request; /* begun, and not yet answered */
    Request *next;    /* read while that one waited for the disk */
    Task work;
    bool working; /* output gathers in `gathered`, to go in one write */
    Buffer gathered;
    bool paused, backlogged, ended;
    bool hung_up; /* the peer has sent its last, and waits for the replies */

    Task timer; /* first the wait for hello, then the beats */
    Beats beats;
    Bucket requests, refusals;
    RateWindows *windows;
};

void session_open(Session *session, Hub *hub, const Transport *transport, const Origin *origin);
void session_receive(Session *session, const char *bytes, size_t size);
/* The peer will send no more. The session finishes once it has answered all. */
void session_hang_up(Session *session);
void session_drained(Session *session);
/* The last call, whoever closed the connection. */
void session_closed(Session *session);

/* Sends and deletes a message. */
void session_send(Session *session, cJSON *message);
/* The same, in one write with the frames that were waiting for one. Not from within a request. */
void session_send_with_frames(Session *session, cJSON *message);
/* Says `bye` and closes. */
void session_end(Session *session, const char *reason);
/* The same, and tells the client not to come back by itself. */
void session_dismiss(Session *session, const char *reason);
/* Sends an error that answers no request, and ends. */
void session_refuse(Session *session, ErrorCode code, const char *reason);
/* Where the peer is, for the log. */
const char *session_place(const Session *session);
/* Call when the backlog or the beats have changed whether the reader is behind. */
void session_review_pace(Session *session);
/* NULL for a member without a connection. */
Session *session_of(const Member *member);
