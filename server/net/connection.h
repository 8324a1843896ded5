/* One socket. Its first line says whether it speaks the protocol or HTTP, and HTTP may go on to a
 * WebSocket. greeting.c has it until it carries a session, and carrier.c from then on. */
#pragma once

#include "common/stream.h"
#include "server/net/pump.h"
#include "server/session/slices.h"
#include "server/web/site.h"

/* The fewest descriptors beyond the most clients, for connections that carry no session. */
enum { SPARE_CONNECTIONS = 24 };
/* A browser opens up to six for the page's files, and one for its WebSocket. */
enum { SOCKETS_PER_BROWSER = 7 };

/* What all connections share. */
typedef struct {
    Pump *pump;
    const Service *service;
    Site site;
    SSL_CTX *tls;

    int count, most;
    List expendable; /* those without a session, the oldest first */
    Map web_visits;  /* how many from other machines are still being greeted, by origin */
} Connections;

typedef struct {
    Stream stream;
    Session session; /* open if it has a `hub` */
    Connections *all;
    struct Greeting *greeting;
    struct WebCarrier *web; /* for a WebSocket */
    char *page_url;         /* what a browser from afar calls us, or NULL */
    Link expendable;
    bool is_proxied; /* that browser is */
    bool remote;     /* whatever address its hello or its proxy may claim */
    bool counted;    /* as holding a descriptor */
} Connection;

static inline Hub *connection_hub(const Connection *connection)
{
    return connection->all->pump->hub;
}

/* Whether it may be closed to make room for a newcomer. Saying so again makes it the newest. */
static inline void connection_set_expendable(Connection *connection, bool expendable)
{
    List *list = &connection->all->expendable;
    if (list_holds(list, &connection->expendable))
        list_remove(list, &connection->expendable);
    if (expendable && connection->counted)
        list_append(list, &connection->expendable);
}

/* Accepts a waiting client. The connection frees itself when it closes. */
void connection_accept(uv_stream_t *listener, Connections *all, bool for_metrics);
/* Sends away everyone who came from another machine, and keeps no place for them. */
void connections_dismiss_remote(Connections *all, const char *reason);
/* Says goodbye to everyone. */
void connections_end(Connections *all, const char *reason);
