#include "server/net/peer.h"

#include <arpa/inet.h>
#include <netinet/in.h>

enum { IPV4_IN_IPV6_AT = 12 };

static const struct in6_addr *ipv6_of(const struct sockaddr_storage *socket_address)
{
    return &((const struct sockaddr_in6 *)socket_address)->sin6_addr;
}

/* The four bytes of an IPv4 address, even one that came through an IPv6 socket; or NULL. */
static const uint8_t *ipv4_of(const struct sockaddr_storage *socket_address)
{
    if (socket_address->ss_family == AF_INET)
        return (const uint8_t *)&((const struct sockaddr_in *)socket_address)->sin_addr;
    const struct in6_addr *ipv6 = ipv6_of(socket_address);
    return IN6_IS_ADDR_V4MAPPED(ipv6) ? ipv6->s6_addr + IPV4_IN_IPV6_AT : NULL;
}

Address peer_address(const struct sockaddr_storage *socket_address)
{
    /* Both families keep the port in the same place. */
    Address address = {.port = ntohs(((const struct sockaddr_in *)socket_address)->sin_port)};
    const uint8_t *ipv4 = ipv4_of(socket_address);
    if (ipv4)
        inet_ntop(AF_INET, ipv4, address.host, sizeof address.host);
    else
        inet_ntop(AF_INET6, ipv6_of(socket_address), address.host, sizeof address.host);
    return address;
}

Ip peer_ip(const struct sockaddr_storage *socket_address)
{
    Ip ip = {0};
    Address address = peer_address(socket_address);
    ip_parse(address.host, &ip);
    return ip;
}

Origin peer_origin(const struct sockaddr_storage *socket_address)
{
    Ip ip = peer_ip(socket_address);
    return origin_of(&ip);
}
