#include "server/net/connection.h"

#include "server/hub/tickets.h"
#include "server/net/carrier.h"
#include "server/net/greeting.h"
#include "server/net/peer.h"

#include <netinet/tcp.h>
#include <stdlib.h>

enum { UNSENT_BYTES = 32 * 1024, KEEPALIVE_SECONDS = 120 };

static Connection *enter(Stream *stream)
{
    Connection *connection = CONTAINER_OF(stream, Connection, stream);
    pump_set_clock(connection_hub(connection));
    return connection;
}

static void on_received(Stream *stream, const char *bytes, size_t size)
{
    Connection *connection = enter(stream);
    (connection->greeting ? greeting_receive : carrier_receive)(connection, bytes, size);
    pump_run_due_tasks(connection->all->pump);
}

static void on_drained(Stream *stream)
{
    Connection *connection = enter(stream);
    if (connection->greeting)
        greeting_drained(connection);
    else
        session_drained(&connection->session);
    pump_run_due_tasks(connection->all->pump);
}

static void on_hung_up(Stream *stream)
{
    Connection *connection = enter(stream);
    if (connection->greeting)
        greeting_give_up(connection);
    if (connection->session.hub)
        session_hang_up(&connection->session);
    pump_run_due_tasks(connection->all->pump);
}

static void on_handshaking(Stream *stream)
{
    pump_run_due_tasks(enter(stream)->all->pump);
}

static void forget(Connection *connection)
{
    connection_set_expendable(connection, false);
    connection->all->count -= connection->counted;
    connection->counted = false;
}

static void on_closed(Stream *stream)
{
    Connection *connection = enter(stream);
    Pump *pump = connection->all->pump;
    greeting_end(connection);
    carrier_close(connection);
    forget(connection);
    free(connection->page_url);
    free(connection);
    pump_run_due_tasks(pump);
}

/* A goodbye waits for the peer to close, and HTTP for another request. When descriptors run short
 * the oldest waits no longer, so that there is always one with which to answer a newcomer. */
static void make_room(Connections *all)
{
    while (all->count >= all->most && all->expendable.first) {
        Connection *oldest = CONTAINER_OF(all->expendable.first, Connection, expendable);
        if (oldest->greeting)
            greeting_give_up(oldest);
        stream_close(&oldest->stream);
        forget(oldest);
    }
}

/* Left alone, the kernel queues megabytes of stale frames for a slow reader. */
static void limit_unsent(uv_tcp_t *tcp)
{
#ifdef TCP_NOTSENT_LOWAT
    uv_os_fd_t descriptor;
    if (uv_fileno((uv_handle_t *)tcp, &descriptor) == 0)
        setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
#else
    (void)tcp;
#endif
}

void connection_accept(uv_stream_t *listener, Connections *all, bool for_metrics)
{
    static const StreamEvents events = {on_received, on_closed, on_drained, on_hung_up,
                                        on_handshaking};
    make_room(all);
    Connection *connection = must_alloc(sizeof *connection);
    connection->all = all;
    Stream *stream = &connection->stream;
    stream_init(stream, listener->loop, &events);

    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    if (uv_accept(listener, (uv_stream_t *)&stream->tcp) ||
        uv_tcp_getpeername(&stream->tcp, (struct sockaddr *)&peer, &size)) {
        stream_close(stream);
        return;
    }
    connection->counted = true;
    all->count++;
    limit_unsent(&stream->tcp);
    uv_tcp_keepalive(&stream->tcp, 1, KEEPALIVE_SECONDS);
    stream_start_either(stream, all->tls);

    Ip ip = peer_ip(&peer);
    Caller caller = {.origin = origin_of(&ip),
                     .is_proxy = proxies_include(&all->site.proxies, &ip),
                     .for_metrics = for_metrics};
    connection->remote = caller.origin.text[0];
    greeting_begin(enter(stream), &caller);
    pump_run_due_tasks(all->pump);
}

static void dismiss(Session *session, const char *reason)
{
    Digest ticket = session->member ? session->member->ticket : (Digest){0};
    session_dismiss(session, reason);
    Member *awaited = tickets_find(session->hub, &session->payer.user, &ticket);
    if (awaited)
        tickets_give_up(awaited);
}

void connections_dismiss_remote(Connections *all, const char *reason)
{
    LIST_FOR_EACH (link, &all->expendable) {
        Connection *connection = CONTAINER_OF(link, Connection, expendable);
        if (connection->remote && connection->greeting) {
            greeting_end(connection);
            stream_finish(&connection->stream);
        }
    }
    LIST_FOR_EACH (link, &all->pump->hub->sessions) {
        Session *session = CONTAINER_OF(link, Session, in_hub);
        if (!session_is_relayed(session) && CONTAINER_OF(session, Connection, session)->remote)
            dismiss(session, reason);
    }
}

void connections_end(Connections *all, const char *reason)
{
    LIST_FOR_EACH (link, &all->expendable) {
        Connection *connection = CONTAINER_OF(link, Connection, expendable);
        greeting_end(connection);
        stream_finish(&connection->stream);
    }
    LIST_FOR_EACH (link, &all->pump->hub->sessions)
        session_end(CONTAINER_OF(link, Session, in_hub), reason);
}
