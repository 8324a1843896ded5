#include "tests/support/fake_transport.h"

#include "server/requests/verbs.h"
#include "tests/support/require.h"

#include <stdio.h>
#include <stdlib.h>

static FakeTransport *fake_transport_of(Session *session)
{
    return CONTAINER_OF(session, FakeTransport, session);
}

static bool write_bytes(Session *session, const char *bytes, size_t size)
{
    FakeTransport *transport = fake_transport_of(session);
    REQUIRE(!transport->finished);
    buffer_add(&transport->down, bytes, size);
    if (!transport->backlogged) {
        transport->backlog_began = session->hub->agenda.now;
        transport->piled = 0;
    } else if (session->hub->agenda.now > transport->backlog_began) {
        transport->piled += size;
    }
    transport->backlogged = transport->down.size > transport->window;
    return !transport->backlogged;
}

static void pause_reading(Session *session, bool paused)
{
    fake_transport_of(session)->paused = paused;
}

static void finish(Session *session)
{
    fake_transport_of(session)->finished = true;
}

FakeTransport *fake_transport_open(Hub *hub, const char *address, size_t window)
{
    return fake_transport_open_to(hub, &arcade_service, address, window);
}

FakeTransport *fake_transport_open_to(Hub *hub, const Service *service, const char *address,
                                      size_t window)
{
    static const Transport calls = {write_bytes, pause_reading, .finish = finish};
    FakeTransport *transport = must_alloc(sizeof *transport);
    transport->window = window;
    Origin origin = {0};
    snprintf(origin.text, sizeof origin.text, "%s", address);
    session_open(&transport->session, hub, &calls, service, &origin);
    return transport;
}

void fake_transport_close(FakeTransport *transport)
{
    if (!transport)
        return;
    session_closed(&transport->session);
    buffer_free(&transport->up);
    buffer_free(&transport->down);
    decompressor_free(&transport->decompressor);
    free(transport);
}

void fake_transport_carry_up(FakeTransport *transport, size_t most)
{
    if (transport->paused || transport->finished || transport->session.hung_up)
        return;
    size_t size = transport->up.size < most ? transport->up.size : most;
    if (size > 0) {
        session_receive(&transport->session, transport->up.bytes, size);
        buffer_drop_front(&transport->up, size);
    } else if (transport->hung_up && transport->up.size == 0) {
        session_hang_up(&transport->session);
    }
}

void fake_transport_carry_down(FakeTransport *transport, LineReader *reader, size_t most)
{
    size_t size = transport->down.size < most ? transport->down.size : most;
    if (size == 0)
        return;
    Buffer text = {0};
    REQUIRE(decompressor_feed(&transport->decompressor, transport->down.bytes, size, &text));
    lines_feed(reader, text.bytes, text.size);
    buffer_free(&text);
    buffer_drop_front(&transport->down, size);
    if (transport->backlogged && transport->down.size <= transport->window &&
        !transport->finished) {
        transport->backlogged = false;
        session_drained(&transport->session);
    }
}

bool fake_transport_is_spent(const FakeTransport *transport)
{
    return transport->finished && transport->down.size == 0;
}
