/* What the server answers over HTTP: the page, the way in to a WebSocket, and its own health. */
#pragma once

#include "server/errands/errand.h"
#include "server/web/hosts.h"
#include "server/web/proxies.h"

typedef struct {
    Hub *hub;
    Courier *courier; /* a relay's; or NULL */
    HostNames names;
    Proxies proxies;
    bool require_tls; /* of other machines */
    bool public_metrics;
    int64_t refusals;
    Bucket complaints; /* the refusals that are logged */
    bool has_warned_of_sharing;
} Site;

/* Who is at the other end of a socket. */
typedef struct {
    Origin origin;
    X509 *certificate; /* that they were shown; NULL without TLS */
    bool is_proxy;     /* one that the host trusts */
    bool for_metrics;  /* they came to the port that serves nothing else */
    bool is_surplus;   /* their address has too many connections already */
    bool asks_last;    /* the connection closes after this request */

    Task *resume; /* is made a chore when the answer that it SITE_WORKS on is ready */
    struct Awaited *awaited;

    /* These two are known once it upgrades. */
    bool is_proxied;
    char page_url[BASE_URL_SIZE]; /* what they call us; "" if they didn't say */
} Caller;

typedef enum {
    SITE_ANSWERED,
    SITE_WAITS,    /* for the rest of a request */
    SITE_WORKS,    /* on this one: ask again, and it is the same until the answer is ready */
    SITE_CLOSES,   /* after this answer */
    SITE_UPGRADES, /* the rest is a WebSocket, and the caller's origin is now the real one */
} SiteOutcome;

/* Whether /NAME leads to the room of that name, and not to something else of ours. */
bool site_has_short_path(const Site *site, const char *room);
/* Takes one request from the front of `pending`, and adds the answer to `out`. */
SiteOutcome site_answer(Site *site, Caller *caller, Buffer *pending, Buffer *out);
/* For a caller who goes away, perhaps while their answer is being worked on. */
void site_forget(Caller *caller);
