#include "server/net/connection.h"

#include "common/stream.h"
#include "server/net/peer.h"

#include <netinet/tcp.h>
#include <stdlib.h>

enum { UNSENT_BYTES = 32 * 1024, KEEPALIVE_SECONDS = 120 };

typedef struct {
    Stream stream;
    Session session;
    Connections *all;
    Link leaving;
    bool remote;  /* whatever address its hello may claim */
    bool counted; /* as holding a descriptor */
} Connection;

static Stream *stream_of(Session *session)
{
    return &CONTAINER_OF(session, Connection, session)->stream;
}

static bool write_bytes(Session *session, const char *bytes, size_t size)
{
    stream_write(stream_of(session), bytes, size);
    return stream_backlog(stream_of(session)) == 0;
}

static void pause_reading(Session *session, bool paused)
{
    stream_pause(stream_of(session), paused);
}

static void finish(Session *session)
{
    Connection *connection = CONTAINER_OF(session, Connection, session);
    list_append(&connection->all->leaving, &connection->leaving);
    stream_finish(&connection->stream);
}

static Connection *enter(Stream *stream)
{
    Connection *connection = CONTAINER_OF(stream, Connection, stream);
    pump_set_clock(connection->all->pump->hub);
    return connection;
}

static void on_received(Stream *stream, const char *bytes, size_t size)
{
    Connection *connection = enter(stream);
    Session *session = &connection->session;
    if (connection->all->require_tls && !stream->secure && connection->remote)
        session_refuse(session, ERROR_DENIED, "this server takes only TLS from other machines");
    session_receive(session, bytes, size);
    pump_run_due_tasks(connection->all->pump);
}

static void on_drained(Stream *stream)
{
    Connection *connection = enter(stream);
    session_drained(&connection->session);
    pump_run_due_tasks(connection->all->pump);
}

static void on_hung_up(Stream *stream)
{
    Connection *connection = enter(stream);
    session_hang_up(&connection->session);
    pump_run_due_tasks(connection->all->pump);
}

static void on_handshaking(Stream *stream)
{
    pump_run_due_tasks(enter(stream)->all->pump);
}

static void forget(Connection *connection)
{
    Connections *all = connection->all;
    if (list_holds(&all->leaving, &connection->leaving))
        list_remove(&all->leaving, &connection->leaving);
    all->count -= connection->counted;
    connection->counted = false;
}

static void on_closed(Stream *stream)
{
    Connection *connection = enter(stream);
    Pump *pump = connection->all->pump;
    if (connection->session.hub)
        session_closed(&connection->session);
    forget(connection);
    free(connection);
    pump_run_due_tasks(pump);
}

/* A goodbye waits for the peer to close. When descriptors run short the oldest waits no longer, so
 * that there is always one with which to tell a newcomer that the server is full. */
static void make_room(Connections *all)
{
    while (all->count >= all->pump->hub->settings.max_clients + SPARE_CONNECTIONS &&
           all->leaving.first) {
        Connection *oldest = CONTAINER_OF(all->leaving.first, Connection, leaving);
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

void connection_accept(uv_stream_t *listener, Connections *all)
{
    static const StreamEvents events = {on_received, on_closed, on_drained, on_hung_up,
                                        on_handshaking};
    static const Transport transport = {write_bytes, pause_reading, finish};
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
    Origin origin = peer_origin(&peer);
    connection->remote = origin.text[0];
    session_open(&enter(stream)->session, all->pump->hub, &transport, all->verbs, &origin);
    pump_run_due_tasks(all->pump);
}
