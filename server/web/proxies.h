/* Which callers are proxies, and whom they say that they are calling for. */
#pragma once

#include "server/base/origin.h"

enum { MAX_PROXY_NETWORKS = 64 };

typedef struct {
    Ip first;
    int bits; /* of the 128, how many must match */
} Network;

typedef struct {
    bool local; /* one is on this machine */
    Network named[MAX_PROXY_NETWORKS];
    int count;
} Proxies;

/* Takes ADDRESS/BITS or a bare address. */
bool proxies_add(Proxies *proxies, const char *text, Problem *problem);
/* Whether a connection from this address may be a proxy's. */
bool proxies_include(const Proxies *proxies, const Ip *peer);
/* The visitor, by a trusted proxy's X-Forwarded-For, or NULL if there is none to believe. It is
 * never this machine: all who have no believable address count as the one origin `a proxy`. */
Origin proxies_find_visitor(const Proxies *proxies, const char *forwarded_for);
