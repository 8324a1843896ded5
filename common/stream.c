#include "common/stream.h"

#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 8192, FINISH_MS = 1000, FIRST_BYTE_MS = 200 };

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

static void end_offer(Stream *stream)
{
    SSL_CTX_free(stream->offer);
    stream->offer = NULL;
}

static void on_closed(uv_handle_t *handle)
{
    Stream *stream = handle->data;
    end_offer(stream);
    SSL_free(stream->ssl);
    stream->ssl = NULL;
    buffer_free(&stream->held);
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

static void transmit(Stream *stream, const char *bytes, size_t size)
{
    if (size == 0 || is_closing(stream))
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

static void transmit_and_free(Stream *stream, Buffer *wire)
{
    transmit(stream, wire->bytes, wire->size);
    buffer_free(wire);
}

static bool is_settled(const Stream *stream)
{
    return !stream->offer && (!stream->ssl || stream->secure);
}

static void send_settled(Stream *stream, const char *bytes, size_t size)
{
    Buffer wire = {0};
    if (!stream->ssl)
        transmit(stream, bytes, size);
    else if (size > 0 && !tls_send(stream->ssl, bytes, size, &wire))
        close_with(stream, UV_EPROTO);
    transmit_and_free(stream, &wire);
}

void stream_write(Stream *stream, const char *bytes, size_t size)
{
    if (stream->deadline || is_closing(stream))
        return;
    if (is_settled(stream))
        send_settled(stream, bytes, size);
    else
        buffer_add(&stream->held, bytes, size);
}

static void on_shut_down(uv_shutdown_t *request, int error)
{
    Stream *stream = request->handle->data;
    if (error || stream->hung_up)
        close_with(stream, error);
    free(request);
}

/* Closing with input unread resets the connection, which can destroy our last words in the peer's
 * kernel. So we shut down our half, and read and discard until the peer closes too. */
static void shut_down(Stream *stream)
{
    Buffer wire = {0};
    if (stream->ssl)
        tls_end(stream->ssl, &wire);
    transmit_and_free(stream, &wire);
    uv_shutdown_t *request = must_alloc(sizeof *request);
    if (is_closing(stream) || uv_shutdown(request, as_uv(stream), on_shut_down)) {
        free(request);
        close_with(stream, 0);
    }
}

/* Now that it is known how, does what was asked meanwhile. */
static void settle(Stream *stream)
{
    end_offer(stream);
    send_settled(stream, stream->held.bytes, stream->held.size);
    buffer_free(&stream->held);
    if (stream->deadline)
        shut_down(stream);
}

static void pass_on(Stream *stream, const char *bytes, size_t size)
{
    if (size > 0 && !stream->deadline && !is_closing(stream))
        stream->events->received(stream, bytes, size);
}

static void note_hang_up(Stream *stream)
{
    if (!stream->events->hung_up || stream->deadline || !is_settled(stream)) {
        close_with(stream, UV_EOF);
    } else if (!is_closing(stream)) {
        stream->hung_up = true;
        uv_read_stop(as_uv(stream));
        stream->events->hung_up(stream);
    }
}

static void follow_handshake(Stream *stream)
{
    stream->secure = SSL_is_init_finished(stream->ssl);
    if (stream->events->handshaking)
        stream->events->handshaking(stream);
    if (stream->secure && !is_closing(stream))
        settle(stream);
}

static void decrypt(Stream *stream, const char *bytes, size_t size)
{
    Buffer plain = {0};
    Buffer wire = {0};
    TlsStatus status = tls_receive(stream->ssl, bytes, size, &plain, &wire);
    /* A peer that asks TLS itself for answers and doesn't read them would grow the backlog. */
    if (stream->secure && wire.size > 0 && stream_backlog(stream) > 0)
        status = TLS_FAILED;
    transmit_and_free(stream, &wire);
    if (!stream->secure && status != TLS_FAILED)
        follow_handshake(stream);
    pass_on(stream, plain.bytes, plain.size);
    buffer_free(&plain);
    if (status == TLS_FAILED)
        close_with(stream, UV_EPROTO);
    else if (status == TLS_ENDED && !stream->deadline)
        note_hang_up(stream);
}

static void choose_by_first_byte(Stream *stream, char byte)
{
    if (byte != TLS_FIRST_BYTE) {
        settle(stream);
        return;
    }
    stream->ssl = SSL_new(stream->offer);
    end_offer(stream);
    tls_attach(stream->ssl);
    SSL_set_accept_state(stream->ssl);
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
    if (size > 0 && stream->offer)
        choose_by_first_byte(stream, buffer->base[0]);
    if (size == UV_EOF)
        note_hang_up(stream);
    else if (size < 0)
        close_with(stream, (int)size);
    else if (!stream->ssl)
        pass_on(stream, buffer->base, size);
    else if (size > 0 && !(stream->secure && stream->deadline))
        decrypt(stream, buffer->base, size);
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

void stream_init(Stream *stream, uv_loop_t *loop, const StreamEvents *events)
{
    *stream = (Stream){.events = events, .paused = true};
    uv_tcp_init(loop, &stream->tcp);
    stream->tcp.data = stream;
}

void stream_start(Stream *stream)
{
    uv_tcp_nodelay(&stream->tcp, 1);
    stream_pause(stream, false);
}

void stream_start_tls(Stream *stream, SSL *ssl)
{
    Buffer nothing = {0};
    Buffer wire = {0};
    stream->ssl = ssl;
    tls_attach(ssl);
    SSL_set_connect_state(ssl);
    stream_start(stream);
    if (tls_receive(ssl, NULL, 0, &nothing, &wire) != TLS_OPEN)
        close_with(stream, UV_EPROTO);
    transmit_and_free(stream, &wire);
}

void stream_start_either(Stream *stream, SSL_CTX *context)
{
    SSL_CTX_up_ref(context);
    stream->offer = context;
    stream_start(stream);
}

void stream_close(Stream *stream)
{
    if (stream->offer)
        transmit_and_free(stream, &stream->held);
    close_with(stream, 0);
}

static void on_deadline(uv_timer_t *timer)
{
    stream_close(timer->data);
}

/* A TLS client speaks as soon as it is connected, so a silent peer is a plain one. */
static void on_first_byte_overdue(uv_timer_t *timer)
{
    Stream *stream = timer->data;
    uv_timer_start(timer, on_deadline, FINISH_MS, 0);
    if (stream->offer)
        settle(stream);
}

void stream_finish(Stream *stream)
{
    stream_pause(stream, false);
    if (stream->deadline || is_closing(stream))
        return;
    stream->deadline = must_alloc(sizeof *stream->deadline);
    uv_timer_init(stream->tcp.loop, stream->deadline);
    stream->deadline->data = stream;
    if (stream->offer)
        uv_timer_start(stream->deadline, on_first_byte_overdue, FIRST_BYTE_MS, 0);
    else
        uv_timer_start(stream->deadline, on_deadline, FINISH_MS, 0);
    if (is_settled(stream))
        shut_down(stream);
}
