/* A TCP connection on a libuv loop, as both programs want it: writes that go out at once when they
 * can, a backlog that the owner can see, and a close that delivers the last words.
 * The program must ignore SIGPIPE. */
#pragma once

#include "common/base.h"

#include <uv.h>

typedef struct Stream Stream;

/* These come from the loop, never from inside a stream_ call. */
typedef struct {
    void (*received)(Stream *stream, const char *bytes, size_t size);
    /* The backlog is gone. May be NULL. */
    void (*drained)(Stream *stream);
    /* The last event, whoever closed it; the Stream's memory may now be freed. */
    void (*closed)(Stream *stream);
    /* The peer will send no more, but may still read. If NULL, that closes the stream. */
    void (*hung_up)(Stream *stream);
} StreamEvents;

/* Embed it in its owner, and get back there with CONTAINER_OF. */
struct Stream {
    uv_tcp_t tcp;
    const StreamEvents *events;
    uv_timer_t *deadline; /* set once finishing */
    int error;            /* why it closed: a libuv code, UV_EOF, or 0 if we chose to */
    bool paused, hung_up;
};

/* Next, connect or accept on `tcp`, then stream_start. Either way it must end by closing. */
void stream_init(Stream *stream, uv_loop_t *loop, const StreamEvents *events);
void stream_start(Stream *stream);

/* Never blocks, and keeps whatever the kernel won't take: the owner must watch the backlog. */
void stream_write(Stream *stream, const char *bytes, size_t size);
size_t stream_backlog(const Stream *stream);
/* Stops or resumes reading. */
void stream_pause(Stream *stream, bool paused);

/* Sends the backlog and then closes, giving up after a second. Nothing more is received. */
void stream_finish(Stream *stream);
/* Closes at once. Harmless if it is closing already. */
void stream_close(Stream *stream);
