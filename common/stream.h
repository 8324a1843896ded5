/* A TCP connection on a libuv loop, as both programs want it: writes that go out at once when they
 * can, a backlog that the owner can see, TLS if either end asks, and a close that delivers the last
 * words. The program must ignore SIGPIPE. */
#pragma once

#include "common/tls.h"

#include <uv.h>

typedef struct Stream Stream;

/* These come from the loop, never from inside a stream_ call. The last three may be NULL. */
typedef struct {
    void (*received)(Stream *stream, const char *bytes, size_t size);
    /* The last event, whoever closed it; the Stream's memory may now be freed. */
    void (*closed)(Stream *stream);
    /* The backlog is gone. */
    void (*drained)(Stream *stream);
    /* The peer will send no more, but may still read. If NULL, that closes the stream. */
    void (*hung_up)(Stream *stream);
    /* TLS has made progress; if `secure` is now set, its handshake has just ended. The peer's
     * certificate is the owner's to judge: nothing written so far has been sent. */
    void (*handshaking)(Stream *stream);
} StreamEvents;

/* Embed it in its owner, and get back there with CONTAINER_OF. */
struct Stream {
    uv_tcp_t tcp;
    const StreamEvents *events;
    SSL *ssl;             /* NULL for plain TCP */
    SSL_CTX *offer;       /* set until the peer's first byte says which it is */
    Buffer held;          /* written before then, or before the handshake ended */
    uv_timer_t *deadline; /* set once finishing */
    int error; /* why it closed: a libuv code (UV_EPROTO for TLS), UV_EOF, or 0 if we chose to */
    bool paused, hung_up, secure;
};

/* Next, connect or accept on `tcp`, then start it. Either way it must end by closing. */
void stream_init(Stream *stream, uv_loop_t *loop, const StreamEvents *events);
/* In plain TCP; as the client of TLS, taking over a new `ssl`; or as whichever the peer begins. */
void stream_start(Stream *stream);
void stream_start_tls(Stream *stream, SSL *ssl);
void stream_start_either(Stream *stream, SSL_CTX *context);

/* Never blocks, and keeps whatever the kernel won't take: the owner must watch the backlog. */
void stream_write(Stream *stream, const char *bytes, size_t size);
size_t stream_backlog(const Stream *stream);
/* Stops or resumes reading. */
void stream_pause(Stream *stream, bool paused);

/* Sends the backlog and then closes, giving up after a second. Nothing more is received. */
void stream_finish(Stream *stream);
/* Closes at once. Harmless if it is closing already. */
void stream_close(Stream *stream);
