/* The connection to a server: requests out, replies to whoever asked, and events to its owner. */
#pragma once

#include "common/address.h"
#include "common/lines.h"
#include "common/stream.h"
#include "proto/protocol.h"

enum { LINK_MAX_PENDING = 256 };

typedef struct Link Link;

typedef struct {
    /* Any message but a reply or a beat. A refused key comes here too, as an `error`. */
    void (*message)(Link *link, const cJSON *message);
    /* An open link closed without our asking; `problem` says why. */
    void (*lost)(Link *link);
} LinkEvents;

/* Gets the `ok` or the `error`. It isn't called if the link closes first. */
typedef void (*LinkReply)(void *context, const cJSON *reply);

typedef struct {
    LinkReply reply;
    void *context;
} LinkPending;

struct Link {
    uv_loop_t *loop;
    const LinkEvents *events;
    enum { LINK_CLOSED, LINK_CONNECTING, LINK_OPEN, LINK_CLOSING } state;
    Address address;
    struct addrinfo *candidates;
    const struct addrinfo *candidate; /* the one being tried */
    uv_connect_t connecting;
    Stream stream;
    LineReader lines;
    uv_timer_t deadline;
    LinkPending pending[LINK_MAX_PENDING]; /* by request id, modulo its size */
    int64_t next_id, oldest_id;
    int error;       /* why it couldn't connect, as a libuv code */
    Problem problem; /* why it closed */
};

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events);
/* Sends what is queued, closes, and runs the loop until that is done. */
void link_free(Link *link);

/* Both take over the message. link_send adds no id, so it expects no reply. */
void link_send(Link *link, cJSON *message);
/* `reply` may be NULL. */
void link_request(Link *link, cJSON *request, LinkReply reply, void *context);
/* Drops the replies that `context` still waits for. */
void link_forget(Link *link, const void *context);

/* These two run the loop until they have their answer, so they are for start-up, not callbacks.
 * On failure the link is closed, and `problem` says why. */
bool link_connect(Link *link, const Address *address);
/* The reply, for the caller to delete; or NULL. */
cJSON *link_ask(Link *link, cJSON *request);

/* Whether a reply is an `ok`; and if not, the reason that it gives. */
bool link_reply_ok(const cJSON *reply);
const char *link_reply_message(const cJSON *reply);
