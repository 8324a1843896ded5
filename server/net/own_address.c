#include "server/net/own_address.h"

#include <limits.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <uv.h>

enum { NAME_SIZE = 32, ROUTE_SIZE = 256, MAX_ROUTES = 1000 };

/* The better, the higher. */
typedef enum {
    KIND_USELESS,
    KIND_TUNNEL,
    KIND_BRIDGE, /* to containers or virtual machines */
    KIND_SELF_ASSIGNED,
    KIND_PLAIN,
    KIND_DEFAULT_ROUTE,
    KIND_COUNT
} Kind;

static bool starts_with_any(const char *name, const char *const starts[])
{
    for (; *starts; starts++)
        if (strncmp(name, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static bool is_tunnel(const char *name)
{
    static const char *const starts[] = {"tun", "tap",   "utun",     "wg",     "tailscale", "zt",
                                         "ppp", "ipsec", "nordlynx", "proton", NULL};
    return starts_with_any(name, starts);
}

static bool is_bridge(const char *name)
{
    static const char *const starts[] = {"docker", "br-", "bridge", "veth", "virbr",  "vmnet",
                                         "vbox",   "lxc", "lxd",    "cni",  "podman", NULL};
    return starts_with_any(name, starts);
}

/* The interface of the best default route that is no tunnel's; or "", as anywhere but on Linux. */
static void find_default_route(char best[NAME_SIZE])
{
    best[0] = '\0';
    FILE *routes = fopen("/proc/self/net/route", "r");
    if (!routes)
        return;
    long least = LONG_MAX;
    char line[ROUTE_SIZE];
    for (int i = 0; i < MAX_ROUTES && fgets(line, sizeof line, routes); i++) {
        char name[NAME_SIZE];
        char metric[NAME_SIZE];
        char mask[NAME_SIZE];
        if (sscanf(line, "%31s %*s %*s %*s %*s %*s %31s %31s", name, metric, mask) != 3 ||
            strcmp(mask, "00000000") != 0 || is_tunnel(name) || strtol(metric, NULL, 10) >= least)
            continue;
        least = strtol(metric, NULL, 10);
        memcpy(best, name, NAME_SIZE);
    }
    fclose(routes);
}

static Kind kind_of(const uv_interface_address_t *interface, const char *default_route)
{
    const struct sockaddr_in6 *ipv6 = &interface->address.address6;
    bool is_ipv6 = ipv6->sin6_family == AF_INET6;
    if (interface->is_internal || (is_ipv6 && IN6_IS_ADDR_LINKLOCAL(&ipv6->sin6_addr)))
        return KIND_USELESS;
    if (!is_ipv6 && memcmp(&interface->address.address4.sin_addr, (uint8_t[]){169, 254}, 2) == 0)
        return KIND_SELF_ASSIGNED;
    if (strcmp(interface->name, default_route) == 0)
        return KIND_DEFAULT_ROUTE;
    if (is_tunnel(interface->name))
        return KIND_TUNNEL;
    return is_bridge(interface->name) ? KIND_BRIDGE : KIND_PLAIN;
}

static const uv_interface_address_t *choose(const uv_interface_address_t interfaces[], int count,
                                            bool ipv6_too)
{
    char default_route[NAME_SIZE];
    find_default_route(default_route);
    const uv_interface_address_t *best = NULL;
    int best_rank = 0;
    for (int i = 0; i < count; i++) {
        bool is_ipv4 = interfaces[i].address.address4.sin_family == AF_INET;
        Kind kind = kind_of(&interfaces[i], default_route);
        int rank = (int)kind + (is_ipv4 ? KIND_COUNT : 0);
        if (kind != KIND_USELESS && (is_ipv4 || ipv6_too) && rank > best_rank) {
            best = &interfaces[i];
            best_rank = rank;
        }
    }
    return best;
}

bool own_address_find(Address *address, bool ipv6_too, Problem *problem)
{
    uv_interface_address_t *interfaces;
    int count;
    int error = uv_interface_addresses(&interfaces, &count);
    if (error)
        return problem_set(problem, "listing its interfaces failed: %s", uv_strerror(error));
    const uv_interface_address_t *best = choose(interfaces, count, ipv6_too);
    bool found = best && uv_ip_name((const struct sockaddr *)&best->address, address->host,
                                    sizeof address->host) == 0;
    uv_free_interface_addresses(interfaces, count);
    return found || problem_set(problem, "it is on no network yet");
}
