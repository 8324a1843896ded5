#include "tests/support/fake_transport.h"

#include "tests/support/require.h"

#include <stdio.h>
#include <stdlib.h>

static Cable *cable_of(Session *session)
{
    return CONTAINER_OF(session, Cable, session);
}

static bool write_bytes(Session *session, const char *bytes, size_t size)
{
    Cable *cable = cable_of(session);
    REQUIRE(!cable->finished);
    buffer_add(&cable->down, bytes, size);
    if (!cable->backlogged) {
        cable->backlog_began = session->hub->agenda.now;
        cable->piled = 0;
    } else if (session->hub->agenda.now > cable->backlog_began) {
        cable->piled += size;
    }
    cable->backlogged = cable->down.size > cable->window;
    return !cable->backlogged;
}

static void pause_reading(Session *session, bool paused)
{
    cable_of(session)->paused = paused;
}

static void finish(Session *session)
{
    cable_of(session)->finished = true;
}

Cable *cable_open(Hub *hub, const char *address, size_t window)
{
    static const Transport transport = {write_bytes, pause_reading, finish};
    Cable *cable = must_alloc(sizeof *cable);
    cable->window = window;
    Origin origin = {0};
    snprintf(origin.text, sizeof origin.text, "%s", address);
    session_open(&cable->session, hub, &transport, &origin);
    return cable;
}

void cable_close(Cable *cable)
{
    if (!cable)
        return;
    session_closed(&cable->session);
    buffer_free(&cable->up);
    buffer_free(&cable->down);
    free(cable);
}

void cable_carry_up(Cable *cable, size_t most)
{
    if (cable->paused || cable->finished || cable->session.hung_up)
        return;
    size_t size = cable->up.size < most ? cable->up.size : most;
    if (size > 0) {
        session_receive(&cable->session, cable->up.bytes, size);
        buffer_drop_front(&cable->up, size);
    } else if (cable->hung_up && cable->up.size == 0) {
        session_hang_up(&cable->session);
    }
}

void cable_carry_down(Cable *cable, LineReader *reader, size_t most)
{
    size_t size = cable->down.size < most ? cable->down.size : most;
    if (size == 0)
        return;
    lines_feed(reader, cable->down.bytes, size);
    buffer_drop_front(&cable->down, size);
    if (cable->backlogged && cable->down.size <= cable->window && !cable->finished) {
        cable->backlogged = false;
        session_drained(&cable->session);
    }
}

bool cable_is_spent(const Cable *cable)
{
    return cable->finished && cable->down.size == 0;
}
