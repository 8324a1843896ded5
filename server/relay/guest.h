/* One client of a relay. It has a session on the server, and perhaps follows a copy of its room.
 * When the tunnel is replaced, the guest says hello again by itself and goes back to where it was,
 * so its client needs to do nothing. */
#pragma once

#include "server/relay/follower.h"
#include "server/relay/tunnel.h"
#include "server/session/dispatch.h"

/* What all guests share. */
typedef struct {
    Service service;
    Verb *verbs;
    Tunnel *tunnel;
    Table by_id; /* Guest *, for those with a session at the tunnel's other end */
    List all;
    uint32_t last_id;
    cJSON *lists; /* the latest replies to `rooms` that anyone may have, by what was asked */
    Time lists_until;
} Guests;

typedef enum {
    GUEST_LOST, /* it has no session on the server */
    GUEST_OPEN,
    GUEST_RETURNING, /* it is saying hello again, and the reply is not for its client */
    GUEST_REJOINING, /* the same, for going back to its room */
} GuestState;

typedef struct Guest {
    Guests *guests;
    Link link;
    Session *session;
    Member member; /* of which a session wants only the viewer */
    Follower follower;
    GuestState state;
    uint32_t id;
    int unanswered;
    uint32_t pace; /* as the server was last told */
    bool stale;    /* as the client was last told */
    bool in_room, previews;
    bool replied;     /* the reply to the request under way has come */
    bool cut_short;   /* the request under way went down with a tunnel */
    Buffer held;      /* output that waits for a copy to load */
    bool keeps_reply; /* an `ok` to the request under way goes into `reply`, not to the client */
    cJSON *reply;
    char *hello; /* the line with which to come back */
} Guest;

/* It takes over `verbs`. */
void guests_init(Guests *guests, Tunnel *tunnel, Verb *verbs, uint64_t salt);
void guests_free(Guests *guests);
/* The tunnel has been closed, and their sessions with it. */
void guests_note_loss(Guests *guests);
/* The server has fallen silent, or is heard: perhaps through a new tunnel. */
void guests_set_stale(Guests *guests, bool stale);

/* Made on first use. */
Guest *guest_of(Session *session);
void guest_open_session(Guest *guest, GuestState state);
void guest_send_request(Guest *guest, const char *line, size_t size);
/* Tells the server which tick it looks at in private, if any. */
void guest_report_review(const Guest *guest);
/* Notes how to come back as the same person. */
void guest_keep_hello(Guest *guest, const cJSON *asked, const cJSON *reply);

/* NULL for one who has gone. */
Guest *guests_find(const Guests *guests, uint32_t id);
/* For any record about a client but RECORD_FOLLOW. */
void guest_take(Guest *guest, Record *record);
void guest_follow(Guest *guest, Mirror *mirror, View view, bool previews);
