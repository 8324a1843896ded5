/* WebSocket as a filter from bytes to bytes, like TLS. wslay reads; a frame that we write is only a
 * header before the bytes that everyone else gets. */
#pragma once

#include "common/buffer.h"

/* Adds the answer to an upgrade with this Sec-WebSocket-Key. False if that is no key. */
bool websocket_accept(const char *key, Buffer *out);

typedef struct WebSocketReader WebSocketReader;

/* A zeroed one is ready. */
typedef struct {
    WebSocketReader *reader; /* large, so kept only while a message is partly read */
    int close_code;          /* once the peer has closed, or broken the rules */
} WebSocket;

/* Takes all these bytes. Adds to `lines` what they say, each message as one line, and to `wire`
 * what must be sent in answer. */
void websocket_receive(WebSocket *socket, const char *bytes, size_t size, Buffer *lines,
                       Buffer *wire);
void websocket_add_message(Buffer *wire, const char *bytes, size_t size, bool binary);
void websocket_add_close(const WebSocket *socket, Buffer *wire);
void websocket_free(WebSocket *socket);
