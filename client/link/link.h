/* The connection to a server: requests out, replies to whoever asked, and events to its owner. */
#pragma once

#include "client/link/trust.h"
#include "common/lines.h"
#include "common/stream.h"
#include "proto/compression.h"
#include "proto/protocol.h"

enum { LINK_MAX_PENDING = 256 };

typedef struct Link Link;

typedef struct {
    void (*opened)(Link *link);
    /* Any message but a reply. A refused key comes here too, as an `error`. */
    void (*message)(Link *link, const cJSON *message);
    /* It couldn't connect, or closed without our asking; `problem` says why. */
    void (*closed)(Link *link);
} LinkEvents;

/* Gets the `ok` or the `error`. A link that is closed, or closes first, makes up an `error` that
 * has no code. */
typedef void (*LinkReply)(void *context, const cJSON *reply);

typedef struct {
    LinkReply reply;
    void *context;
} LinkPending;

struct Link {
    uv_loop_t *loop;
    const LinkEvents *events;
    enum { LINK_CLOSED, LINK_CONNECTING, LINK_SECURING, LINK_OPEN, LINK_CLOSING } state;
    Address address;
    bool tls;
    Trust trust;
    struct addrinfo *candidates;
    const struct addrinfo *candidate; /* the one being tried */
    uv_connect_t connecting;
    Stream stream;
    Decompressor decompressor;
    LineReader lines;
    uv_timer_t deadline;
    LinkPending pending[LINK_MAX_PENDING]; /* by request id, modulo its size */
    int64_t next_id, oldest_id;
    bool has_opened;     /* at some time, so its address is right */
    bool quiet;          /* half of the silence that ends a link has passed */
    bool wants_password; /* it turned us away for the lack of that */
    bool wrong_code;     /* or for a code that it doesn't know */
    bool final;          /* dialling again would be no use */
    int error;           /* why it couldn't connect, as a libuv code */
    Problem problem;     /* why it closed */
};

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events);
/* Sends what is queued, closes, and runs the loop until that is done. */
void link_free(Link *link);

/* Looks the host up, which blocks. So it is done once, and every link_dial uses the result. */
bool link_resolve(Link *link, const Address *address, bool tls);
/* Starts to connect a closed link. `opened` or `closed` follows. */
void link_dial(Link *link);
/* Closes an open link because the server refused it, with that `error`. */
void link_take_refusal(Link *link, const cJSON *refusal);

/* These two take over the message. This one adds no id, so it expects no reply. */
void link_send(Link *link, cJSON *message);
/* Its `ok` or `error` goes to `reply`, which may be NULL. */
void link_request(Link *link, cJSON *request, LinkReply reply, void *context);
/* Drops the replies that `context` still waits for. */
void link_forget(Link *link, const void *context);

/* Runs the loop until the reply comes, so it is for start-up, not callbacks. The caller deletes it.
 */
cJSON *link_ask(Link *link, cJSON *request);

/* Whether a reply is an `ok`; and if not, the reason that it gives. */
bool link_reply_ok(const cJSON *reply);
/* Whether its message is a question for the user, because the request was `careful`. */
bool link_reply_has_cost(const cJSON *reply);
const char *link_reply_message(const cJSON *reply);
/* Its ErrorCode, or -1. */
int link_reply_code(const cJSON *reply);
