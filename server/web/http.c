#include "server/web/http.h"

#include <ctype.h>
#include <http_parser.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_PAGE] = "Arcade-Page",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_WEBSOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_WEBSOCKET_VERSION] = "Sec-WebSocket-Version",
    [HEADER_IF_MATCH] = "If-Match",
    [HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HEADER_TRANSFER_ENCODING] = "Transfer-Encoding",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_FORWARDED_PROTO] = "X-Forwarded-Proto",
    [HEADER_FORWARDED_HOST] = "X-Forwarded-Host",
    [HEADER_FORWARDED] = "Forwarded",
    [HEADER_REAL_IP] = "X-Real-IP",
    [HEADER_VIA] = "Via",
};

/* The parser is given a whole head at once, so no callback gets only a part of something. */
typedef struct {
    HttpRequest *request;
    Buffer *value; /* of the header in hand, or NULL if it is of no interest */
    bool complete;
} Reading;

static void add_part(Buffer *out, const char *target, const struct http_parser_url *url, int part)
{
    buffer_add(out, target + url->field_data[part].off, url->field_data[part].len);
}

static bool has_part(const struct http_parser_url *url, int part)
{
    return url->field_set & 1 << part;
}

static bool starts_with(const char *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && strncasecmp(bytes, start, strlen(start)) == 0;
}

/* Takes a path, or a whole URL as clients send to a proxy. */
static bool read_target(HttpRequest *request, const char *target, size_t size)
{
    struct http_parser_url url;
    http_parser_url_init(&url);
    if (http_parser_parse_url(target, size, false, &url) != 0 || has_part(&url, UF_USERINFO))
        return false;
    if (starts_with(target, size, "http://") || starts_with(target, size, "https://")) {
        const char *authority = target + url.field_data[UF_SCHEMA].len + strlen("://");
        buffer_add(&request->authority, authority, strcspn(authority, "/?# \r\n"));
    } else if (target[0] != '/') {
        return false;
    }
    if (has_part(&url, UF_PATH))
        add_part(&request->path, target, &url, UF_PATH);
    else
        buffer_add_char(&request->path, '/');
    if (has_part(&url, UF_QUERY)) {
        buffer_add_char(&request->query, '?');
        add_part(&request->query, target, &url, UF_QUERY);
    }
    return true;
}

static int on_target(http_parser *parser, const char *bytes, size_t size)
{
    HttpRequest *request = ((Reading *)parser->data)->request;
    request->is_get = parser->method == HTTP_GET;
    return (request->is_get || request->is_head) && !read_target(request, bytes, size);
}

static int on_name(http_parser *parser, const char *bytes, size_t size)
{
    Reading *reading = parser->data;
    reading->value = NULL;
    if (memchr(bytes, ' ', size))
        return 1;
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
    request->is_old = parser->http_minor == 0;
    request->has_body = http_header(request, HEADER_TRANSFER_ENCODING) ||
                        (parser->flags & F_CONTENTLENGTH && parser->content_length > 0);
    request->keep_alive = !request->is_old && http_should_keep_alive(parser);
    request->upgrades = !request->is_old && parser->upgrade;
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

/* http-parser lets a folded line and a lone CR pass, which a proxy may have read otherwise. */
static bool has_odd_line_break(const char *head, size_t size)
{
    for (size_t i = 0; i + 1 < size; i++)
        if ((head[i] == '\r' && head[i + 1] != '\n') ||
            (head[i] == '\n' && isblank((unsigned char)head[i + 1])))
            return true;
    return false;
}

static bool begins_with_a_method(const char *head)
{
    size_t size = 0;
    while (isalnum((unsigned char)head[size]) || head[size] == '-' || head[size] == '_')
        size++;
    return size > 0 && head[size] == ' ';
}

static HttpProgress parse(const char *head, size_t size, HttpRequest *request)
{
    static const http_parser_settings callbacks = {.on_url = on_target,
                                                   .on_header_field = on_name,
                                                   .on_header_value = on_value,
                                                   .on_headers_complete = on_head_complete};
    Reading reading = {.request = request};
    http_parser parser;
    http_parser_init(&parser, HTTP_REQUEST);
    parser.data = &reading;
    http_parser_execute(&parser, &callbacks, head, size);
    if (parser.http_errno == HPE_INVALID_METHOD && begins_with_a_method(head))
        return HTTP_UNKNOWN_METHOD;
    if (!reading.complete || parser.http_errno != HPE_OK || has_odd_line_break(head, size))
        return HTTP_MALFORMED;
    return parser.http_major == 1 ? HTTP_READY : HTTP_UNKNOWN_VERSION;
}

HttpProgress http_read(Buffer *pending, HttpRequest *request)
{
    size_t empty_lines = strspn(buffer_text(pending), "\r\n");
    if (empty_lines)
        buffer_drop_front(pending, empty_lines);
    *request = (HttpRequest){.is_head = strncmp(buffer_text(pending), "HEAD ", 5) == 0};
    size_t size = head_size(pending);
    if ((size ? size : pending->size) > HTTP_MAX_HEAD_BYTES)
        return memchr(pending->bytes, '\n', HTTP_MAX_HEAD_BYTES) ? HTTP_HEAD_TOO_LONG
                                                                 : HTTP_TARGET_TOO_LONG;
    if (size == 0)
        return HTTP_INCOMPLETE;
    HttpProgress progress = parse(pending->bytes, size, request);
    buffer_drop_front(pending, size);
    return progress;
}

void http_free(HttpRequest *request)
{
    buffer_free(&request->authority);
    buffer_free(&request->path);
    buffer_free(&request->query);
    for (int i = 0; i < HEADER_COUNT; i++)
        buffer_free(&request->headers[i]);
}

const char *http_header(const HttpRequest *request, Header header)
{
    return request->headers[header].bytes;
}

bool http_header_has(const HttpRequest *request, Header header, const char *item)
{
    for (const char *at = buffer_text(&request->headers[header]); *at;) {
        size_t size = strcspn(at, ", \t");
        if (size == strlen(item) && strncasecmp(at, item, size) == 0)
            return true;
        at += size + (at[size] != '\0');
    }
    return false;
}

/* A page can have a browser send any word as the method, so none is taken for a request of ours. */
bool http_is_first_line(const char *bytes, size_t size)
{
    const char *end = memchr(bytes, '\n', size);
    if (end)
        return memmem(bytes, end - bytes, " HTTP/", strlen(" HTTP/"));
    return memmem(bytes, size, " /", strlen(" /")) || memmem(bytes, size, " http", strlen(" http"));
}

/* A private room's link is its key, so no answer lets it be passed on as a referrer. */
void http_write(Buffer *out, const HttpAnswer *answer, int64_t unix_seconds)
{
    char date[sizeof "Sun, 06 Nov 1994 08:49:37 GMT"] = "";
    struct tm utc;
    if (gmtime_r(&(time_t){(time_t)unix_seconds}, &utc))
        strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT", &utc);
    buffer_printf(out,
                  "HTTP/1.1 %d %s\r\nDate: %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
                  "X-Content-Type-Options: nosniff\r\nCache-Control: no-cache\r\n"
                  "Referrer-Policy: no-referrer\r\n%s%s\r\n",
                  answer->status, http_status_str(answer->status), date, answer->type, answer->size,
                  answer->headers ? answer->headers : "",
                  answer->closes ? "Connection: close\r\n" : "");
    if (!answer->head_only)
        buffer_add(out, answer->body, answer->size);
}
