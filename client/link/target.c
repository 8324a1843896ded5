#include "client/link/target.h"

#include "proto/protocol.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>

enum { SCHEME_LENGTH = sizeof "tls://" - 1, LOOPBACK_NETWORK = 127 };

bool target_is_loopback(const Address *address)
{
    uint8_t ipv4[sizeof(struct in_addr)];
    struct in6_addr ipv6;
    if (inet_pton(AF_INET, address->host, ipv4) == 1)
        return ipv4[0] == LOOPBACK_NETWORK;
    if (inet_pton(AF_INET6, address->host, &ipv6) == 1)
        return IN6_IS_ADDR_LOOPBACK(&ipv6);
    return strcasecmp(address->host, "localhost") == 0;
}

bool target_read_server(Target *target, const char *text, Problem *problem)
{
    bool tls = strncasecmp(text, "tls://", SCHEME_LENGTH) == 0;
    bool tcp = strncasecmp(text, "tcp://", SCHEME_LENGTH) == 0;
    const char *rest = tls || tcp ? text + SCHEME_LENGTH : text;
    if (!strchr(rest, '/') && !address_parse(rest, DEFAULT_PORT, &target->address, problem))
        return false;
    if (strchr(rest, '/') || strpbrk(target->address.host, " =[],"))
        return problem_set(
            problem, "a server is HOST or HOST:PORT, perhaps after tls:// or tcp://; not '%s'",
            text);
    target->tls = tls || (!tcp && !target_is_loopback(&target->address));
    return true;
}

const char *target_format_server(const Target *target, char text[SERVER_TEXT_SIZE])
{
    char address[ADDRESS_TEXT_SIZE];
    bool usual = target->tls != target_is_loopback(&target->address);
    const char *scheme = target->tls ? "tls://" : "tcp://";
    snprintf(text, SERVER_TEXT_SIZE, "%s%s", usual ? "" : scheme,
             target->address.port == DEFAULT_PORT ? target->address.host
                                                  : address_format(&target->address, address));
    return text;
}

void target_add_file_name(Buffer *name, const Address *address, const char *extension)
{
    for (const char *at = target_is_loopback(address) ? "localhost" : address->host; *at; at++) {
        unsigned char letter = *at;
        bool plain = letter <= 'z' && (isalnum(letter) || letter == '.' || letter == '-');
        buffer_printf(name, plain ? "%c" : "%%%02x", plain ? tolower(letter) : letter);
    }
    buffer_printf(name, "_%d.%s", address->port, extension);
}
