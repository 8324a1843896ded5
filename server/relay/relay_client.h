/* One client of a relay. It has a session on the server, and perhaps follows a copy of its room.
 * When the tunnel is replaced, the relay says hello again for it and takes it back to where it was,
 * so it needs to do nothing. */
#pragma once

#include "server/relay/follower.h"
#include "server/relay/tunnel.h"
#include "server/session/dispatch.h"

/* What all clients share. */
typedef struct {
    Service service;
    Verb *verbs;
    Tunnel *tunnel;
    Map by_id; /* RelayClient *, for those with a session at the tunnel's other end */
    List all;
    uint32_t last_id;
    cJSON *lists; /* the latest replies to `rooms` that anyone may have, by what was asked */
    Time lists_until;
} RelayClients;

typedef enum {
    CLIENT_LOST, /* it has no session on the server */
    CLIENT_OPEN,
    CLIENT_RETURNING, /* it is saying hello again, and the reply is not for its client */
    CLIENT_REJOINING, /* the same, for going back to its room */
} RelayClientState;

typedef struct RelayClient {
    RelayClients *clients;
    Link link;
    Session *session;
    Follower follower;
    RelayClientState state;
    uint32_t id;
    int unanswered;
    uint32_t pace; /* as the server was last told */
    bool stale;    /* as the client was last told */
    bool in_room, previews;
    bool replied;     /* the reply to the request under way has come */
    bool cut_short;   /* the request under way went down with a tunnel */
    Buffer held;      /* output and events that wait for a copy to load */
    bool lacks_frame; /* it has had none since that wait began */
    bool keeps_reply; /* an `ok` to the request under way goes into `reply`, not to the client */
    cJSON *reply;
    char *hello; /* the line with which to come back */
} RelayClient;

/* It takes over `verbs`. */
void relay_clients_init(RelayClients *clients, Tunnel *tunnel, Verb *verbs, uint64_t salt);
void relay_clients_free(RelayClients *clients);
/* The tunnel has been closed, and their sessions with it. */
void relay_clients_note_loss(RelayClients *clients);
/* The server has fallen silent, or is heard: perhaps through a new tunnel. */
void relay_clients_set_stale(RelayClients *clients, bool stale);

/* Made on first use. */
RelayClient *relay_client_of(Session *session);
void relay_client_open_session(RelayClient *client, RelayClientState state);
void relay_client_send_request(RelayClient *client, const char *line, size_t size);
/* Tells the server which tick it looks at in private, if any. */
void relay_client_report_review(const RelayClient *client);
/* The same for one that is about to begin at that tick. */
void relay_client_report_tick(const RelayClient *client, int tick);
/* Notes how to come back as the same person. */
void relay_client_keep_hello(RelayClient *client, const cJSON *asked, const cJSON *reply);

/* NULL for one who has gone. */
RelayClient *relay_clients_find(const RelayClients *clients, uint32_t id);
/* For any record about a client but RECORD_FOLLOW. */
void relay_client_take(RelayClient *client, Record *record);
void relay_client_follow(RelayClient *client, Mirror *mirror, View view, bool previews,
                         bool steers);
