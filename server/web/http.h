/* Reads HTTP requests and writes answers. Only http.c knows http-parser. */
#pragma once

#include "common/buffer.h"

enum { HTTP_MAX_HEAD_BYTES = 8192 };

/* The headers that matter here. */
typedef enum {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_PAGE, /* our own page's origin, when it asks why its WebSocket failed */
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_VERSION,
    HEADER_IF_MATCH,
    HEADER_IF_NONE_MATCH,
    HEADER_TRANSFER_ENCODING,
    HEADER_FORWARDED_FOR,
    HEADER_FORWARDED_PROTO,
    HEADER_FORWARDED_HOST,
    HEADER_FORWARDED,
    HEADER_REAL_IP,
    HEADER_VIA,
    HEADER_COUNT
} Header;

typedef struct {
    bool is_get, is_head, has_body, keep_alive, upgrades;
    bool is_old;                  /* HTTP/1.0, which needs no Host */
    Buffer authority;             /* of an absolute target, which then overrides Host */
    Buffer path, query;           /* of a GET or HEAD. The query has its question mark */
    Buffer headers[HEADER_COUNT]; /* repeated ones are joined with commas */
} HttpRequest;

typedef enum {
    HTTP_READY,
    HTTP_INCOMPLETE,
    HTTP_MALFORMED,
    HTTP_UNKNOWN_METHOD,
    HTTP_UNKNOWN_VERSION,
    HTTP_TARGET_TOO_LONG,
    HTTP_HEAD_TOO_LONG
} HttpProgress;

/* Takes the head of one request from the front of `pending`, once it is all there. Free the request
 * whatever the result. */
HttpProgress http_read(Buffer *pending, HttpRequest *request);
void http_free(HttpRequest *request);
/* Its value, or NULL if it wasn't sent. */
const char *http_header(const HttpRequest *request, Header header);
/* Whether a header that is a list has this item, in any letter case. */
bool http_header_has(const HttpRequest *request, Header header, const char *item);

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

void http_write(Buffer *out, const HttpAnswer *answer, int64_t unix_seconds);
