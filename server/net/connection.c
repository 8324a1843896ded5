#include "server/net/connection.h"

#include "common/stream.h"
#include "server/net/peer.h"
#include "server/net/pump.h"
#include "server/session/session.h"

#include <netinet/tcp.h>
#include <stdlib.h>

enum { UNSENT_BYTES = 32 * 1024, KEEPALIVE_SECONDS = 120 };

typedef struct {
    Stream stream;
    Session session;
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
    stream_finish(stream_of(session));
}

static Session *enter_session(Stream *stream)
{
    Session *session = &CONTAINER_OF(stream, Connection, stream)->session;
    pump_set_clock(session->hub);
    return session;
}

static void on_received(Stream *stream, const char *bytes, size_t size)
{
    session_receive(enter_session(stream), bytes, size);
}

static void on_hung_up(Stream *stream)
{
    session_hang_up(enter_session(stream));
}

static void on_drained(Stream *stream)
{
    session_drained(enter_session(stream));
}

static void on_closed(Stream *stream)
{
    Connection *connection = CONTAINER_OF(stream, Connection, stream);
    if (connection->session.hub)
        session_closed(enter_session(stream));
    free(connection);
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

void connection_accept(uv_stream_t *listener, Hub *hub)
{
    static const StreamEvents events = {on_received, on_drained, on_closed, on_hung_up};
    static const Transport transport = {write_bytes, pause_reading, finish};
    Connection *connection = must_alloc(sizeof *connection);
    Stream *stream = &connection->stream;
    stream_init(stream, listener->loop, &events);
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    if (uv_accept(listener, (uv_stream_t *)&stream->tcp) ||
        uv_tcp_getpeername(&stream->tcp, (struct sockaddr *)&peer, &size)) {
        stream_close(stream);
        return;
    }
    limit_unsent(&stream->tcp);
    uv_tcp_keepalive(&stream->tcp, 1, KEEPALIVE_SECONDS);
    stream_start(stream);
    Origin origin = peer_origin(&peer);
    pump_set_clock(hub);
    session_open(&connection->session, hub, &transport, &origin);
}
