#include "server/net/carrier.h"

#include "server/web/websocket.h"

#include <stdlib.h>

#define TIME_FOR_A_MESSAGE (10 * SECOND)

enum { KEPT_SCRATCH_BYTES = 64 * 1024 };

typedef struct WebCarrier {
    WebSocket socket;
    Connection *connection;
    Task deadline; /* for the rest of a message */
} WebCarrier;

static Connection *connection_of(Session *session)
{
    return CONTAINER_OF(session, Connection, session);
}

static bool write_lines(Session *session, const char *bytes, size_t size)
{
    Stream *stream = &connection_of(session)->stream;
    stream_write(stream, bytes, size);
    return stream_backlog(stream) == 0;
}

/* Each write is handed on before the next begins, so all connections share one buffer. */
static bool write_message(Session *session, const char *bytes, size_t size)
{
    static Buffer scratch;
    websocket_add_message(&scratch, bytes, size, session->outlet.compresses);
    bool sent = write_lines(session, scratch.bytes, scratch.size);
    buffer_truncate(&scratch, 0);
    if (scratch.capacity > KEPT_SCRATCH_BYTES)
        buffer_free(&scratch);
    return sent;
}

static void pause_reading(Session *session, bool paused)
{
    stream_pause(&connection_of(session)->stream, paused);
}

static void finish(Session *session)
{
    Connection *connection = connection_of(session);
    Buffer wire = {0};
    if (connection->web) {
        websocket_add_close(&connection->web->socket, &wire);
        stream_write(&connection->stream, wire.bytes, wire.size);
        buffer_free(&wire);
    }
    connection_set_expendable(connection, true);
    stream_finish(&connection->stream);
}

static void await_rest_of_message(WebCarrier *web)
{
    Agenda *agenda = &connection_hub(web->connection)->agenda;
    agenda_at(agenda, &web->deadline, agenda->now + TIME_FOR_A_MESSAGE);
}

static void on_message_overdue(Task *task)
{
    WebCarrier *web = CONTAINER_OF(task, WebCarrier, deadline);
    Session *session = &web->connection->session;
    if (session->paused && !session->ended)
        await_rest_of_message(web);
    else
        session_end(session, "a message must arrive whole within 10 seconds");
}

static void receive_frames(WebCarrier *web, const char *bytes, size_t size)
{
    Connection *connection = web->connection;
    Agenda *agenda = &connection_hub(connection)->agenda;
    Buffer lines = {0};
    Buffer pong = {0};
    websocket_receive(&web->socket, bytes, size, &lines, &pong);
    if (pong.size && stream_backlog(&connection->stream) == 0)
        stream_write(&connection->stream, pong.bytes, pong.size);

    if (!web->socket.reader || memchr(buffer_text(&lines), '\n', lines.size))
        agenda_cancel(agenda, &web->deadline);
    if (web->socket.reader && !agenda_holds(agenda, &web->deadline))
        await_rest_of_message(web);

    if (lines.size)
        session_receive(&connection->session, lines.bytes, lines.size);
    if (web->socket.close_code && !connection->session.hung_up)
        session_hang_up(&connection->session);
    buffer_free(&lines);
    buffer_free(&pong);
}

/* A WebSocket was judged by the site before its upgrade. */
static bool lacks_tls(const Connection *connection)
{
    return connection->all->site.require_tls && connection->remote && !connection->stream.secure &&
           !connection->web;
}

void carrier_receive(Connection *connection, const char *bytes, size_t size)
{
    Session *session = &connection->session;
    if (!session->ended && lacks_tls(connection))
        session_refuse(session, ERROR_DENIED, "this server takes only TLS from other machines");
    if (connection->web)
        receive_frames(connection->web, bytes, size);
    else
        session_receive(session, bytes, size);
}

void carrier_open(Connection *connection, const Origin *origin, bool websocket)
{
    static const Transport lines = {write_lines, pause_reading, .finish = finish};
    static const Transport messages = {write_message, pause_reading, .finish = finish};
    if (websocket) {
        connection->web = must_alloc(sizeof *connection->web);
        *connection->web =
            (WebCarrier){.connection = connection, .deadline = {.run = on_message_overdue}};
    }
    connection_set_expendable(connection, false);
    session_open(&connection->session, connection_hub(connection), websocket ? &messages : &lines,
                 connection->all->service, origin);
}

void carrier_close(Connection *connection)
{
    if (connection->session.hub)
        session_closed(&connection->session);
    connection->session = (Session){0};
    if (!connection->web)
        return;
    agenda_cancel(&connection_hub(connection)->agenda, &connection->web->deadline);
    websocket_free(&connection->web->socket);
    free(connection->web);
    connection->web = NULL;
}
