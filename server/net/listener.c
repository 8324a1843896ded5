#include "server/net/listener.h"

#include "server/net/own_address.h"
#include "server/net/peer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The kernel lowers this to its own limit. */
enum { BACKLOG = 16384 };

typedef struct {
    uv_tcp_t tcp;
    Link link;
    const Listener *listener;
    struct sockaddr_storage address;
} Socket;

static void on_connection(uv_stream_t *stream, int error)
{
    const Listener *listener = ((Socket *)stream)->listener;
    if (!error)
        connection_accept(stream, listener->connections, listener->for_metrics);
}

static void free_socket(uv_handle_t *handle)
{
    free(handle);
}

static void share_port(Socket *socket, int shares)
{
    uv_os_fd_t descriptor;
    if (uv_fileno((uv_handle_t *)&socket->tcp, &descriptor) == 0)
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEPORT, &shares, sizeof shares);
}

static int make_shared(Socket *made, int family)
{
    int descriptor = socket(family, SOCK_STREAM, 0);
    if (descriptor < 0)
        return uv_translate_sys_error(errno);
    int error = uv_tcp_open(&made->tcp, descriptor);
    share_port(made, true);
    return error;
}

/* Returns a libuv error code, or 0. */
static int open_socket(Listener *listener, const struct sockaddr *address, bool shares)
{
    Socket *socket = must_alloc(sizeof *socket);
    socket->listener = listener;
    uv_tcp_init(listener->loop, &socket->tcp);
    int size = sizeof socket->address;
    int error = shares ? make_shared(socket, address->sa_family) : 0;
    if (!error)
        error = uv_tcp_bind(&socket->tcp, address, 0);
    if (!error)
        error = uv_listen((uv_stream_t *)&socket->tcp, BACKLOG, on_connection);
    if (!error)
        error = uv_tcp_getsockname(&socket->tcp, (struct sockaddr *)&socket->address, &size);
    if (error)
        uv_close((uv_handle_t *)&socket->tcp, free_socket);
    else
        list_append(&listener->sockets, &socket->link);
    return error;
}

static bool explain(const Listener *listener, const Address *address, int error, Problem *problem)
{
    char text[ADDRESS_TEXT_SIZE];
    address_format(address, text);
    if (error != UV_EADDRINUSE)
        return problem_set(problem, "can't listen on %s: %s", text, uv_strerror(error));
    return problem_set(
        problem, "%s is in use ('lsof -i :%d' shows by what); choose another port with %s", text,
        address->port, listener->for_metrics ? "--metrics-listen" : "--listen");
}

static bool machine_lacks_it(int error)
{
    return error == UV_EADDRNOTAVAIL || error == UV_EAFNOSUPPORT;
}

bool listener_add(Listener *listener, const Address *address, Problem *problem)
{
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%d", address->port);
    uv_getaddrinfo_t lookup;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int error = uv_getaddrinfo(listener->loop, &lookup, NULL, address->host, port, &hints);
    if (error)
        return explain(listener, address, error, problem);
    int before = listener->sockets.count;
    for (const struct addrinfo *found = lookup.addrinfo; found; found = found->ai_next) {
        error = open_socket(listener, found->ai_addr, false);
        if (error && !machine_lacks_it(error))
            break;
    }
    uv_freeaddrinfo(lookup.addrinfo);
    bool some_opened = listener->sockets.count > before;
    return !error || (some_opened && machine_lacks_it(error)) ||
           explain(listener, address, error, problem);
}

bool listener_add_loopback(Listener *listener, int port, Problem *problem)
{
    if (!listener_add(listener, &(Address){"127.0.0.1", port}, problem))
        return false;
    struct sockaddr_in6 ipv6;
    uv_ip6_addr("::1", port, &ipv6);
    int error = open_socket(listener, (struct sockaddr *)&ipv6, false);
    return !error || machine_lacks_it(error) ||
           explain(listener, &(Address){"::1", port}, error, problem);
}

static void share_ports(const Listener *listener, bool shares)
{
    LIST_FOR_EACH (link, &listener->sockets)
        share_port(CONTAINER_OF(link, Socket, link), shares);
}

/* Linux allows this only while both sides offer to share the port. */
bool listener_add_around(Listener *listener, const Listener *local, bool ipv6_too, Problem *problem)
{
    int port = listener_address(local).port;
    struct sockaddr_storage everywhere;
    if (ipv6_too)
        uv_ip6_addr("::", port, (struct sockaddr_in6 *)&everywhere);
    else
        uv_ip4_addr("0.0.0.0", port, (struct sockaddr_in *)&everywhere);
    share_ports(local, true);
    int error = open_socket(listener, (struct sockaddr *)&everywhere, true);
    share_ports(local, false);
    share_ports(listener, false);
    return !error || problem_set(problem, "can't listen on port %d of the network: %s", port,
                                 uv_strerror(error));
}

void listener_announce(const Listener *listener)
{
    LIST_FOR_EACH (link, &listener->sockets) {
        char text[ADDRESS_TEXT_SIZE];
        Address address = peer_address(&CONTAINER_OF(link, Socket, link)->address);
        printf("listening on %s\n", address_format(&address, text));
    }
    fflush(stdout);
}

bool listener_is_local(const Listener *listener)
{
    LIST_FOR_EACH (link, &listener->sockets) {
        Origin origin = peer_origin(&CONTAINER_OF(link, Socket, link)->address);
        if (origin.text[0])
            return false;
    }
    return true;
}

Address listener_address(const Listener *listener)
{
    Address address = {0};
    for (Link *link = listener->sockets.last; link; link = link->previous) {
        const struct sockaddr_storage *bound = &CONTAINER_OF(link, Socket, link)->address;
        if (peer_origin(bound).text[0] || listener_is_local(listener))
            address = peer_address(bound);
    }
    return address;
}

bool listener_guess_address(const Listener *listener, Address *address, Problem *problem)
{
    *address = listener_address(listener);
    bool ipv6_too = strcmp(address->host, "::") == 0;
    bool everywhere = ipv6_too || strcmp(address->host, "0.0.0.0") == 0;
    return !everywhere || own_address_find(address, ipv6_too, problem);
}

void listener_close(Listener *listener)
{
    LIST_FOR_EACH (link, &listener->sockets)
        uv_close((uv_handle_t *)&CONTAINER_OF(link, Socket, link)->tcp, free_socket);
    listener->sockets = (List){0};
}
