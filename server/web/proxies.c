#include "server/web/proxies.h"

#include "common/address.h"

#include <stdio.h>
#include <string.h>

enum { IPV4_BITS = 32, IPV6_BITS = 128 };

bool proxies_add(Proxies *proxies, const char *text, Problem *problem)
{
    if (proxies->count == MAX_PROXY_NETWORKS)
        return problem_set(problem, "'%s' is too many: name at most %d networks", text,
                           MAX_PROXY_NETWORKS);
    const char *slash = strchr(text, '/');
    char address[ADDRESS_HOST_SIZE];
    snprintf(address, sizeof address, "%.*s", (int)strcspn(text, "/"), text);
    Network *network = &proxies->named[proxies->count];
    if (strchr(address, '%') || !ip_parse(address, &network->first))
        return problem_set(
            problem, "'%s' must be an IP address, or a network such as 172.17.0.0/16 or fd00::/8",
            text);
    int most = strchr(address, ':') ? IPV6_BITS : IPV4_BITS;
    int bits = most;
    if (slash && !parse_int(slash + 1, 0, most, &bits))
        return problem_set(problem, "'%s' must have a number from 0 to %d after its slash", text,
                           most);
    network->bits = IPV6_BITS - most + bits;
    proxies->count++;
    return true;
}

static bool network_holds(const Network *network, const Ip *ip)
{
    for (int bit = 0; bit < network->bits; bit++)
        if ((network->first.bytes[bit / 8] ^ ip->bytes[bit / 8]) & 0x80 >> bit % 8)
            return false;
    return true;
}

static bool is_named(const Proxies *proxies, const Ip *ip)
{
    for (int i = 0; i < proxies->count; i++)
        if (network_holds(&proxies->named[i], ip))
            return true;
    return false;
}

bool proxies_include(const Proxies *proxies, const Ip *peer)
{
    return (proxies->local && !origin_of(peer).text[0]) || is_named(proxies, peer);
}

/* Some proxies add the port. */
static bool read_hop(const char *start, const char *end, Ip *ip)
{
    start += strspn(start, " \t");
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    char text[ADDRESS_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)(end - start), start);
    Address address;
    return address_parse(text, 0, &address, &(Problem){0}) && ip_parse(address.host, ip);
}

/* Each proxy adds its caller last, so what comes before the last stranger is only their claim. A
 * hop from loopback is passed only if it is named, since it may be a tunnel that adds nothing. */
Origin proxies_find_visitor(const Proxies *proxies, const char *forwarded_for)
{
    static const Origin unknown = {"a proxy"};
    if (!forwarded_for)
        return unknown;
    const char *end = forwarded_for + strlen(forwarded_for);
    for (;;) {
        const char *start = end;
        while (start > forwarded_for && start[-1] != ',')
            start--;
        Ip hop;
        if (!read_hop(start, end, &hop))
            return unknown;
        if (start == forwarded_for || !is_named(proxies, &hop))
            return origin_of(&hop).text[0] ? origin_of(&hop) : unknown;
        end = start - 1;
    }
}
