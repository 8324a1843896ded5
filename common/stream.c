#include "common/stream.h"

#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 8192, FINISH_MS = 1000 };

typedef struct {
    uv_write_t request;
    char bytes[];
} QueuedWrite;

static uv_stream_t *as_uv(Stream *stream)
{
    return (uv_stream_t *)&stream->tcp;
}

static bool is_closing(const Stream *stream)
{
    return uv_is_closing((const uv_handle_t *)&stream->tcp);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void on_closed(uv_handle_t *handle)
{
    Stream *stream = handle->data;
    stream->events->closed(stream);
}

static void close_with(Stream *stream, int error)
{
    if (is_closing(stream))
        return;
    stream->error = error;
    if (stream->deadline)
        uv_close((uv_handle_t *)stream->deadline, free_handle);
    uv_close((uv_handle_t *)&stream->tcp, on_closed);
}

void stream_close(Stream *stream)
{
    close_with(stream, 0);
}

void stream_init(Stream *stream, uv_loop_t *loop, const StreamEvents *events)
{
    *stream = (Stream){.events = events, .paused = true};
    uv_tcp_init(loop, &stream->tcp);
    stream->tcp.data = stream;
}

/* Each read is handled before the next begins, so all streams share one buffer. */
static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char shared[READ_SIZE];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(shared, sizeof shared);
}

static void on_read(uv_stream_t *handle, ssize_t size, const uv_buf_t *buffer)
{
    Stream *stream = handle->data;
    if (size == UV_EOF && stream->events->hung_up && !stream->deadline) {
        stream->hung_up = true;
        stream->events->hung_up(stream);
    } else if (size < 0) {
        close_with(stream, (int)size);
    } else if (size > 0 && !stream->deadline) {
        stream->events->received(stream, buffer->base, size);
    }
}

void stream_pause(Stream *stream, bool paused)
{
    if (paused == stream->paused || stream->hung_up || stream->deadline || is_closing(stream))
        return;
    stream->paused = paused;
    int error =
        paused ? uv_read_stop(as_uv(stream)) : uv_read_start(as_uv(stream), on_allocate, on_read);
    if (error)
        close_with(stream, error);
}

void stream_start(Stream *stream)
{
    uv_tcp_nodelay(&stream->tcp, 1);
    stream_pause(stream, false);
}

size_t stream_backlog(const Stream *stream)
{
    return stream->tcp.write_queue_size;
}

static void on_written(uv_write_t *request, int error)
{
    Stream *stream = request->handle->data;
    free(request);
    if (error)
        close_with(stream, error);
    else if (!stream_backlog(stream) && !stream->deadline && !is_closing(stream) &&
             stream->events->drained)
        stream->events->drained(stream);
}

static void queue(Stream *stream, const char *bytes, size_t size)
{
    QueuedWrite *queued = must_realloc(NULL, sizeof *queued + size);
    memcpy(queued->bytes, bytes, size);
    uv_buf_t buffer = uv_buf_init(queued->bytes, (unsigned)size);
    int error = uv_write(&queued->request, as_uv(stream), &buffer, 1, on_written);
    if (error) {
        free(queued);
        close_with(stream, error);
    }
}

void stream_write(Stream *stream, const char *bytes, size_t size)
{
    if (size == 0 || stream->deadline || is_closing(stream))
        return;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    int written = uv_try_write(as_uv(stream), &buffer, 1);
    if (written == UV_EAGAIN)
        written = 0;
    if (written < 0)
        close_with(stream, written);
    else if ((size_t)written < size)
        queue(stream, bytes + written, size - written);
}

static void on_shut_down(uv_shutdown_t *request, int error)
{
    Stream *stream = request->handle->data;
    if (error || stream->hung_up)
        close_with(stream, error);
    free(request);
}

static void on_deadline(uv_timer_t *timer)
{
    stream_close(timer->data);
}

/* Closing with input unread resets the connection, which can destroy our last words in the peer's
 * kernel. So we shut down our half, and read and discard until the peer closes too. */
void stream_finish(Stream *stream)
{
    stream_pause(stream, false);
    if (stream->deadline || is_closing(stream))
        return;
    stream->deadline = must_alloc(sizeof *stream->deadline);
    uv_timer_init(stream->tcp.loop, stream->deadline);
    stream->deadline->data = stream;
    uv_timer_start(stream->deadline, on_deadline, FINISH_MS, 0);
    uv_shutdown_t *request = must_alloc(sizeof *request);
    if (uv_shutdown(request, as_uv(stream), on_shut_down)) {
        free(request);
        stream_close(stream);
    }
}
