/* A connection to a session, without a socket. Bytes wait in it until a test carries them across,
 * in pieces of the test's choosing. */
#pragma once

#include "proto/compression.h"
#include "server/session/slices.h"

typedef struct {
    Session session;
    Buffer up;                 /* sent by the client, and not yet read by the server */
    Buffer down;               /* the other way */
    Decompressor decompressor; /* the client's */
    size_t window; /* how much of `down` a kernel would hold; the rest is the server's backlog */
    Time backlog_began;
    size_t piled; /* written on top of the backlog after that moment */
    bool paused, backlogged;
    bool hung_up;  /* the client will send no more; the server learns it once `up` is empty */
    bool finished; /* the server will send no more */
} FakeTransport;

/* `address` is "" for this machine. */
FakeTransport *fake_transport_open(Hub *hub, const char *address, size_t window);
FakeTransport *fake_transport_open_to(Hub *hub, const Service *service, const char *address,
                                      size_t window);
/* Cuts it, with whatever is on the way. It takes NULL. */
void fake_transport_close(FakeTransport *transport);

/* The server reads at most that many bytes, if it is reading. */
void fake_transport_carry_up(FakeTransport *transport, size_t most);
/* The client does. */
void fake_transport_carry_down(FakeTransport *transport, LineReader *reader, size_t most);
/* Whether the server has finished, and the client has read its last words. */
bool fake_transport_is_spent(const FakeTransport *transport);
