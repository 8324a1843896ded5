#include "server/web/websocket.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

/* From RFC 6455. */
#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define ACCEPT_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
enum { KEY_CHARACTERS = 24, FINAL_FRAME = 0x80, MASK_BYTES = 4, LONGEST_SHORT_FRAME = 125 };

struct WebSocketReader {
    wslay_event_context_ptr context;
    uint64_t bytes_taken, bytes_in_frames; /* equal when the last frame that began has ended */
    bool in_data_frame, in_message, binary;
    bool half_a_code; /* in a close frame, which wslay takes for one without a code */

    /* For one call of websocket_receive. */
    const char *bytes;
    size_t size;
    Buffer *lines;
    Buffer pong;
};

bool websocket_accept(const char *key, Buffer *out)
{
    if (strspn(key, BASE64) != KEY_CHARACTERS - 2 || strcmp(key + KEY_CHARACTERS - 2, "==") != 0)
        return false;
    char proof[KEY_CHARACTERS + sizeof ACCEPT_SUFFIX];
    snprintf(proof, sizeof proof, "%s" ACCEPT_SUFFIX, key);
    uint8_t hash[SHA_DIGEST_LENGTH];
    uint8_t text[2 * SHA_DIGEST_LENGTH];
    EVP_EncodeBlock(text, SHA1((const uint8_t *)proof, strlen(proof), hash), sizeof hash);
    buffer_printf(out,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  (const char *)text);
    return true;
}

/* How many bytes follow a frame's first two to give its size. */
static int size_bytes(uint64_t size)
{
    return size <= LONGEST_SHORT_FRAME ? 0 : size <= UINT16_MAX ? 2 : 8;
}

static void add_frame(Buffer *wire, int opcode, const void *bytes, size_t size)
{
    int extra = size_bytes(size);
    uint8_t header[2 + sizeof(uint64_t)] = {(uint8_t)(FINAL_FRAME | opcode)};
    header[1] = (uint8_t)(extra == 0 ? size : LONGEST_SHORT_FRAME + 1U + (extra > 2));
    for (int i = 0; i < extra; i++)
        header[1 + extra - i] = (uint8_t)((uint64_t)size >> 8 * i);
    buffer_add(wire, header, 2 + extra);
    if (size > 0)
        buffer_add(wire, bytes, size);
}

void websocket_add_message(Buffer *wire, const char *bytes, size_t size, bool binary)
{
    add_frame(wire, binary ? WSLAY_BINARY_FRAME : WSLAY_TEXT_FRAME, bytes, size);
}

void websocket_add_close(const WebSocket *socket, Buffer *wire)
{
    int code = socket->close_code ? socket->close_code : WSLAY_CODE_NORMAL_CLOSURE;
    add_frame(wire, WSLAY_CONNECTION_CLOSE, (uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, 2);
}

static ssize_t give_bytes(wslay_event_context_ptr context, uint8_t *into, size_t room, int flags,
                          void *data)
{
    (void)flags;
    WebSocketReader *reader = data;
    size_t size = room < reader->size ? room : reader->size;
    if (size == 0) {
        wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(into, reader->bytes, size);
    reader->bytes += size;
    reader->size -= size;
    reader->bytes_taken += size;
    return (ssize_t)size;
}

/* wslay would answer a close at once, but requests that came before it are still to be answered. */
static ssize_t discard(wslay_event_context_ptr context, const uint8_t *bytes, size_t size,
                       int flags, void *data)
{
    (void)context, (void)bytes, (void)flags, (void)data;
    return (ssize_t)size;
}

static void on_frame(wslay_event_context_ptr context,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *data)
{
    (void)context;
    WebSocketReader *reader = data;
    reader->bytes_in_frames +=
        2 + size_bytes(frame->payload_length) + MASK_BYTES + frame->payload_length;
    reader->binary |= frame->opcode == WSLAY_BINARY_FRAME;
    reader->half_a_code |= frame->opcode == WSLAY_CONNECTION_CLOSE && frame->payload_length == 1;
    reader->in_data_frame = !wslay_is_ctrl_frame(frame->opcode);
    reader->in_message |= reader->in_data_frame;
}

/* A message may be JSON laid out on several lines. The session limits its length. */
static void on_chunk(wslay_event_context_ptr context,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *data)
{
    (void)context;
    WebSocketReader *reader = data;
    for (size_t i = 0; reader->in_data_frame && !reader->binary && i < chunk->data_length; i++)
        if (chunk->data[i] != '\n' && chunk->data[i] != '\r')
            buffer_add_char(reader->lines, (char)chunk->data[i]);
}

/* Of several pings, only the last needs an answer. */
static void on_message(wslay_event_context_ptr context,
                       const struct wslay_event_on_msg_recv_arg *message, void *data)
{
    (void)context;
    WebSocketReader *reader = data;
    if (message->opcode == WSLAY_PING) {
        buffer_truncate(&reader->pong, 0);
        add_frame(&reader->pong, WSLAY_PONG, message->msg, message->msg_length);
    } else if (message->opcode == WSLAY_TEXT_FRAME && !reader->binary) {
        buffer_add_char(reader->lines, '\n');
        reader->in_message = false;
    }
}

static WebSocketReader *new_reader(void)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = give_bytes,
        .send_callback = discard,
        .on_frame_recv_start_callback = on_frame,
        .on_frame_recv_chunk_callback = on_chunk,
        .on_msg_recv_callback = on_message,
    };
    WebSocketReader *reader = must_alloc(sizeof *reader);
    if (wslay_event_context_server_init(&reader->context, &callbacks, reader) != 0)
        abort();
    wslay_event_config_set_no_buffering(reader->context, 1);
    return reader;
}

/* 0 while the peer may go on. */
static int read_frames(WebSocketReader *reader)
{
    bool failed = wslay_event_recv(reader->context) != 0 || wslay_event_send(reader->context) != 0;
    if (reader->binary)
        return WSLAY_CODE_UNSUPPORTED_DATA;
    if (!failed && wslay_event_get_read_enabled(reader->context))
        return 0;
    failed |= reader->half_a_code;
    int code = wslay_event_get_status_code_sent(reader->context);
    return failed || code == WSLAY_CODE_ABNORMAL_CLOSURE ? WSLAY_CODE_PROTOCOL_ERROR
           : code == WSLAY_CODE_NO_STATUS_RCVD           ? WSLAY_CODE_NORMAL_CLOSURE
                                                         : code;
}

void websocket_receive(WebSocket *socket, const char *bytes, size_t size, Buffer *lines,
                       Buffer *wire)
{
    if (socket->close_code || size == 0)
        return;
    if (!socket->reader)
        socket->reader = new_reader();
    WebSocketReader *reader = socket->reader;
    reader->bytes = bytes;
    reader->size = size;
    reader->lines = lines;
    socket->close_code = read_frames(reader);
    if (reader->pong.size)
        buffer_add(wire, reader->pong.bytes, reader->pong.size);
    buffer_free(&reader->pong);
    if (socket->close_code ||
        (reader->bytes_taken == reader->bytes_in_frames && !reader->in_message))
        websocket_free(socket);
}

void websocket_free(WebSocket *socket)
{
    if (socket->reader)
        wslay_event_context_free(socket->reader->context);
    free(socket->reader);
    socket->reader = NULL;
}
