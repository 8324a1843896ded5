/* Who a limit applies to. */
#pragma once

#include "server/base/secret.h"

enum { ORIGIN_SIZE = 24 };

/* An IPv6 address, or an IPv4 one in its mapped form. */
typedef struct {
    uint8_t bytes[16];
} Ip;

/* Where a peer comes from, as far as limits care: an IPv4 address, an IPv6 /64, or "" for this
 * machine, which has none. */
typedef struct {
    char text[ORIGIN_SIZE];
} Origin;

/* The one origin of all who reach any relay from that relay's own machine. */
#define RELAY_LOOPBACK "relay-loopback"

/* The server's or a relay's. A whole crowd may come that way, so it has no limit on connections,
 * and no share of the loop. Only the server's own is trusted. */
bool origin_is_loopback(const Origin *origin);

/* Whose share of a budget something counts against; or who is kept out. */
typedef struct {
    Digest user;
    Origin origin;
} Payer;

/* A user may use one part in this many of a budget, and an origin likewise. */
enum { USER_SHARES = 8, ORIGIN_SHARES = 4 };

/* What is in use of a budget: by one payer's person, by their origin, and by everyone. */
typedef struct {
    int64_t user, origin, all;
} Usage;

Origin origin_of(const Ip *ip);
/* Whether it has a meaning only within a local network. */
bool ip_is_private(const Ip *ip);
/* Both take an IPv4 or IPv6 address in text, and are false if it is neither. */
bool ip_parse(const char *address, Ip *ip);
bool origin_parse(const char *address, Origin *origin);
/* False if any part of the usage has reached its share. The problem names `what` is used up. */
bool usage_fits(const Usage *usage, int64_t budget, const char *what, Problem *problem);
