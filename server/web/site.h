/* What the server answers over HTTP: the page, the way in to a WebSocket, and its own health. */
#pragma once

#include "server/hub/hub.h"
#include "server/web/hosts.h"
#include "server/web/http.h"

typedef struct {
    Hub *hub;
    HostNames names;
    bool behind_proxy, public_metrics;
    int64_t refusals;
} Site;

/* Who is at the other end of a socket. */
typedef struct {
    Origin origin;
    X509 *certificate; /* that they were shown; NULL without TLS */
    bool lacks_tls;    /* they must use it, and don't */
} Caller;

typedef enum {
    SITE_ANSWERED,
    SITE_WAITS,    /* for the rest of a request */
    SITE_CLOSES,   /* after this answer */
    SITE_UPGRADES, /* the rest is a WebSocket, and the caller's origin is now the real one */
} SiteOutcome;

/* Takes one request from the front of `pending`, and adds the answer to `out`. */
SiteOutcome site_answer(Site *site, Caller *caller, Buffer *pending, Buffer *out);
/* Adds an answer after which the connection closes. */
SiteOutcome site_refuse(Site *site, int status, const char *reason, Buffer *out);
