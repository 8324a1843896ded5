#include "server/base/origin.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

enum { LOOPBACK_NETWORK = 127, IPV4_IN_IPV6_AT = 12, PREFIX_BYTES = 8 };

Origin origin_of(const Ip *ip)
{
    struct in6_addr ipv6;
    memcpy(&ipv6, ip->bytes, sizeof ipv6);
    Origin origin = {0};
    const uint8_t *ipv4 = IN6_IS_ADDR_V4MAPPED(&ipv6) ? ipv6.s6_addr + IPV4_IN_IPV6_AT : NULL;
    if (ipv4 && ipv4[0] != LOOPBACK_NETWORK) {
        inet_ntop(AF_INET, ipv4, origin.text, sizeof origin.text);
    } else if (!ipv4 && !IN6_IS_ADDR_LOOPBACK(&ipv6)) {
        memset(ipv6.s6_addr + PREFIX_BYTES, 0, sizeof ipv6.s6_addr - PREFIX_BYTES);
        inet_ntop(AF_INET6, &ipv6, origin.text, sizeof origin.text);
    }
    return origin;
}

bool ip_is_private(const Ip *ip)
{
    struct in6_addr ipv6;
    memcpy(&ipv6, ip->bytes, sizeof ipv6);
    if (!IN6_IS_ADDR_V4MAPPED(&ipv6))
        return IN6_IS_ADDR_LINKLOCAL(&ipv6) || (ip->bytes[0] & 0xfe) == 0xfc;
    int first = ip->bytes[IPV4_IN_IPV6_AT];
    int second = ip->bytes[IPV4_IN_IPV6_AT + 1];
    return first == 10 || (first == 172 && second >= 16 && second < 32) ||
           (first == 192 && second == 168) || (first == 169 && second == 254) ||
           (first == 100 && second >= 64 && second < 128);
}

bool ip_parse(const char *address, Ip *ip)
{
    char as_ipv6[INET6_ADDRSTRLEN + sizeof "::ffff:"];
    size_t size = strcspn(address, "%");
    /* Without the dots, a word such as "cafe" would pass for the end of an IPv6 address. */
    bool is_ipv4 = !strchr(address, ':') && memchr(address, '.', size);
    snprintf(as_ipv6, sizeof as_ipv6, "%s%.*s", is_ipv4 ? "::ffff:" : "", (int)size, address);
    return inet_pton(AF_INET6, as_ipv6, ip->bytes) == 1;
}

bool origin_is_loopback(const Origin *origin)
{
    return !origin->text[0] || strcmp(origin->text, RELAY_LOOPBACK) == 0;
}

bool origin_parse(const char *address, Origin *origin)
{
    Ip ip;
    if (!ip_parse(address, &ip))
        return false;
    *origin = origin_of(&ip);
    return true;
}

bool usage_fits(const Usage *usage, int64_t budget, const char *what, Problem *problem)
{
    char size[SIZE_TEXT_SIZE];
    if (usage->user >= budget / USER_SHARES)
        return problem_set(problem, "you have used up your %s of %s",
                           format_size(budget / USER_SHARES, size), what);
    if (usage->origin >= budget / ORIGIN_SHARES)
        return problem_set(problem, "your address has used up its %s of %s",
                           format_size(budget / ORIGIN_SHARES, size), what);
    return usage->all < budget || problem_set(problem, "the server has used up its %s of %s",
                                              format_size(budget, size), what);
}
