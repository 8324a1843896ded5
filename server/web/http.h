/* Reads HTTP requests and writes answers. Only http.c knows http-parser. */
#pragma once

#include "common/buffer.h"

enum { HTTP_MAX_HEAD_BYTES = 8192 };

/* The headers that matter here. */
typedef enum {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_VERSION,
    HEADER_IF_NONE_MATCH,
    HEADER_FORWARDED_FOR,
    HEADER_FORWARDED,
    HEADER_REAL_IP,
    HEADER_COUNT
} Header;

typedef struct {
    bool is_get, is_head, has_body, keep_alive, upgrades;
    Buffer target;                /* the path and the query */
    Buffer headers[HEADER_COUNT]; /* repeated ones are joined with commas */
} HttpRequest;

typedef enum { HTTP_READY, HTTP_INCOMPLETE, HTTP_MALFORMED, HTTP_TOO_LONG } HttpProgress;

/* Takes the head of one request from the front of `pending`, once it is all there. After
 * HTTP_READY, free the request. */
HttpProgress http_read(Buffer *pending, HttpRequest *request);
void http_free(HttpRequest *request);
/* Its value, or NULL if it wasn't sent. */
const char *http_header(const HttpRequest *request, Header header);

/* Whether a connection's first line, or as much of it as fits, is that of an HTTP request. */
bool http_is_first_line(const char *bytes, size_t size);

typedef struct {
    int status;
    const char *type;
    const char *headers; /* further lines, each with its CRLF; or NULL */
    const char *body;
    size_t size;
    bool head_only, closes;
} HttpAnswer;

void http_write(Buffer *out, const HttpAnswer *answer);
