#include "server/web/http.h"

#include <ctype.h>
#include <http_parser.h>
#include <string.h>
#include <strings.h>

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_WEBSOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_WEBSOCKET_VERSION] = "Sec-WebSocket-Version",
    [HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_FORWARDED] = "Forwarded",
    [HEADER_REAL_IP] = "X-Real-IP",
};

/* The parser is given a whole head at once, so no callback gets only a part of something. */
typedef struct {
    HttpRequest *request;
    Buffer *value; /* of the header in hand, or NULL if it is of no interest */
    bool complete;
} Reading;

static int on_target(http_parser *parser, const char *bytes, size_t size)
{
    buffer_add(&((Reading *)parser->data)->request->target, bytes, size);
    return 0;
}

static int on_name(http_parser *parser, const char *bytes, size_t size)
{
    Reading *reading = parser->data;
    reading->value = NULL;
    for (int i = 0; i < HEADER_COUNT; i++)
        if (strlen(header_names[i]) == size && strncasecmp(header_names[i], bytes, size) == 0)
            reading->value = &reading->request->headers[i];
    if (reading->value) /* printing makes even an empty one present */
        buffer_printf(reading->value, "%s", reading->value->bytes ? "," : "");
    return 0;
}

static int on_value(http_parser *parser, const char *bytes, size_t size)
{
    Buffer *value = ((Reading *)parser->data)->value;
    while (size > 0 && isblank((unsigned char)bytes[size - 1]))
        size--;
    if (value)
        buffer_add(value, bytes, size);
    return 0;
}

static int on_head_complete(http_parser *parser)
{
    enum { EXPECT_NO_BODY = 1 };
    Reading *reading = parser->data;
    HttpRequest *request = reading->request;
    request->is_get = parser->method == HTTP_GET;
    request->is_head = parser->method == HTTP_HEAD;
    request->has_body = parser->flags & F_CHUNKED ||
                        (parser->flags & F_CONTENTLENGTH && parser->content_length > 0);
    request->keep_alive = http_should_keep_alive(parser);
    request->upgrades = parser->upgrade;
    reading->complete = true;
    return EXPECT_NO_BODY;
}

/* The size of all up to the first empty line and including it, or 0. */
static size_t head_size(const Buffer *pending)
{
    const char *bytes = buffer_text(pending);
    for (size_t i = 0; i < pending->size; i++) {
        if (bytes[i] != '\n')
            continue;
        size_t next = i + 1 + (bytes[i + 1] == '\r');
        if (bytes[next] == '\n')
            return next + 1;
    }
    return 0;
}

HttpProgress http_read(Buffer *pending, HttpRequest *request)
{
    static const http_parser_settings callbacks = {.on_url = on_target,
                                                   .on_header_field = on_name,
                                                   .on_header_value = on_value,
                                                   .on_headers_complete = on_head_complete};
    size_t size = head_size(pending);
    if ((size ? size : pending->size) > HTTP_MAX_HEAD_BYTES)
        return HTTP_TOO_LONG;
    if (size == 0)
        return HTTP_INCOMPLETE;

    *request = (HttpRequest){0};
    Reading reading = {.request = request};
    http_parser parser;
    http_parser_init(&parser, HTTP_REQUEST);
    parser.data = &reading;
    http_parser_execute(&parser, &callbacks, pending->bytes, size);
    buffer_drop_front(pending, size);
    if (reading.complete && parser.http_errno == HPE_OK && parser.http_major == 1)
        return HTTP_READY;
    http_free(request);
    return HTTP_MALFORMED;
}

void http_free(HttpRequest *request)
{
    buffer_free(&request->target);
    for (int i = 0; i < HEADER_COUNT; i++)
        buffer_free(&request->headers[i]);
}

const char *http_header(const HttpRequest *request, Header header)
{
    return request->headers[header].bytes;
}

/* A page can have a browser send any word as the method, so none is taken for a request of ours. */
bool http_is_first_line(const char *bytes, size_t size)
{
    const char *end = memchr(bytes, '\n', size);
    if (end)
        return memmem(bytes, end - bytes, " HTTP/", strlen(" HTTP/"));
    return memmem(bytes, size, " /", strlen(" /"));
}

void http_write(Buffer *out, const HttpAnswer *answer)
{
    buffer_printf(out,
                  "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
                  "X-Content-Type-Options: nosniff\r\nCache-Control: no-cache\r\n%s%s\r\n",
                  answer->status, http_status_str(answer->status), answer->type, answer->size,
                  answer->headers ? answer->headers : "",
                  answer->closes ? "Connection: close\r\n" : "");
    if (!answer->head_only)
        buffer_add(out, answer->body, answer->size);
}
