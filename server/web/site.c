#include "server/web/site.h"

#include "server/web/files.h"
#include "server/web/metrics.h"
#include "server/web/websocket.h"

#include <string.h>
#include <strings.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"
/* A private room's link is its key, so it is never passed on as a referrer. */
#define POLICIES                                                                                   \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "           \
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "                    \
    "frame-ancestors 'none'\r\nReferrer-Policy: no-referrer\r\n"                                   \
    "Cross-Origin-Resource-Policy: same-origin\r\n"

/* All whom a proxy brings without a believable address count as this one, not as loopback. */
static const Origin unknown_origin = {"a proxy"};

typedef struct {
    Site *site;
    Caller *caller;
    const HttpRequest *request;
    const char *path;
    Buffer *out;
} Exchange;

SiteOutcome site_refuse(Site *site, int status, const char *reason, Buffer *out)
{
    site->refusals++;
    http_write(out,
               &(HttpAnswer){status, PLAIN_TEXT, NULL, reason, strlen(reason), .closes = true});
    return SITE_CLOSES;
}

static SiteOutcome answer(const Exchange *exchange, HttpAnswer reply)
{
    exchange->site->refusals += reply.status >= 400;
    reply.head_only |= exchange->request->is_head;
    reply.closes = !exchange->request->keep_alive || exchange->request->upgrades;
    http_write(exchange->out, &reply);
    return reply.closes ? SITE_CLOSES : SITE_ANSWERED;
}

static SiteOutcome say(const Exchange *exchange, int status, const char *headers, const char *text)
{
    return answer(exchange, (HttpAnswer){status, PLAIN_TEXT, headers, text, .size = strlen(text)});
}

static bool is_forwarded(const Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    return !exchange->caller->origin.text[0] &&
           (http_header(request, HEADER_FORWARDED_FOR) || http_header(request, HEADER_FORWARDED) ||
            http_header(request, HEADER_REAL_IP));
}

/* The proxy adds its caller last. Whatever comes before that is the caller's own claim. */
static Origin real_origin(const Exchange *exchange)
{
    const char *callers = http_header(exchange->request, HEADER_FORWARDED_FOR);
    bool behind_proxy = exchange->site->behind_proxy;
    if (exchange->caller->origin.text[0] || !(behind_proxy || is_forwarded(exchange)))
        return exchange->caller->origin;
    if (!behind_proxy || !callers)
        return unknown_origin;
    const char *last = strrchr(callers, ',') ? strrchr(callers, ',') + 1 : callers;
    Origin origin;
    return origin_parse(last + strspn(last, " \t"), &origin) && origin.text[0] ? origin
                                                                               : unknown_origin;
}

static SiteOutcome upgrade(const Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    const char *page = http_header(request, HEADER_ORIGIN);
    if (page && !hosts_is_our_page(&exchange->site->names, http_header(request, HEADER_HOST), page))
        return say(exchange, 403, NULL, "Another site's page may not connect.\n");
    if (!request->is_get || !request->upgrades ||
        strcasecmp(buffer_text(&request->headers[HEADER_UPGRADE]), "websocket") != 0 ||
        strcmp(buffer_text(&request->headers[HEADER_WEBSOCKET_VERSION]), "13") != 0)
        return say(exchange, 426, "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n",
                   "This is a WebSocket, of version 13.\n");
    if (!websocket_accept(buffer_text(&request->headers[HEADER_WEBSOCKET_KEY]), exchange->out))
        return say(exchange, 400, NULL, "Sec-WebSocket-Key must be 16 bytes in base64.\n");
    exchange->caller->origin = real_origin(exchange);
    return SITE_UPGRADES;
}

static SiteOutcome send_metrics(const Exchange *exchange)
{
    Site *site = exchange->site;
    if (!site->public_metrics && (exchange->caller->origin.text[0] || is_forwarded(exchange)))
        return say(exchange, 403, NULL,
                   "Metrics are for the server's own machine, unless it has --public-metrics.\n");
    Buffer text = {0};
    metrics_write(&text, site->hub, site->refusals);
    SiteOutcome outcome =
        answer(exchange, (HttpAnswer){200, METRICS_TYPE, .body = text.bytes, .size = text.size});
    buffer_free(&text);
    return outcome;
}

static const char *type_of(const WebFile *file)
{
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (int i = 0; i < COUNT_OF(types); i++)
        if (strcmp(strrchr(file->path, '.'), types[i][0]) == 0)
            return types[i][1];
    return "text/html; charset=utf-8";
}

/* Otherwise a browser would learn of each module only from the one that imports it. */
static void announce_modules(Buffer *headers)
{
    const char *before = "Link: ";
    for (const WebFile *file = web_files; file->path; file++) {
        if (strcmp(strrchr(file->path, '.'), ".js") != 0)
            continue;
        buffer_printf(headers, "%s<%s>;rel=modulepreload", before, file->path);
        before = ",";
    }
    buffer_add_text(headers, "\r\n");
}

/* Whether the path is this folder and one name in it, perhaps with a last slash. */
static bool is_name_in(const char *path, const char *folder)
{
    if (strncmp(path, folder, strlen(folder)) != 0)
        return false;
    const char *name = path + strlen(folder);
    size_t size = strcspn(name, "/");
    return size > 0 && (!name[size] || !name[size + 1]);
}

static bool opens_the_page(const char *path)
{
    return strcmp(path, "/") == 0 || strcmp(path, "/tv") == 0 || strcmp(path, "/tv/") == 0 ||
           is_name_in(path, "/room/") || is_name_in(path, "/run/");
}

static SiteOutcome send_file(const Exchange *exchange)
{
    bool is_page = opens_the_page(exchange->path);
    const WebFile *file = web_files;
    while (file->path && strcmp(file->path, is_page ? "/index.html" : exchange->path) != 0)
        file++;
    if (!file->path)
        return say(exchange, 404, NULL, "There is no such page. The arcade is at /\n");

    Buffer headers = {0};
    buffer_printf(&headers, POLICIES "ETag: \"%s\"\r\n", file->tag);
    if (is_page)
        announce_modules(&headers);
    bool known = strstr(buffer_text(&exchange->request->headers[HEADER_IF_NONE_MATCH]), file->tag);
    SiteOutcome outcome =
        answer(exchange, (HttpAnswer){known ? 304 : 200, type_of(file), headers.bytes,
                                      (const char *)file->bytes, file->size, .head_only = known});
    buffer_free(&headers);
    return outcome;
}

static SiteOutcome redirect_to_tls(const Exchange *exchange, const char *host)
{
    Buffer location = {0};
    buffer_printf(&location, "Location: https://%s%s\r\n", host, exchange->request->target.bytes);
    SiteOutcome outcome = say(exchange, 307, location.bytes, "This server takes only https.\n");
    buffer_free(&location);
    return outcome;
}

/* Without a public URL, the names that a trusted proxy lets through are its own business. */
static bool is_our_host(const Exchange *exchange, const char *host)
{
    const Site *site = exchange->site;
    const Caller *caller = exchange->caller;
    return (site->behind_proxy && is_forwarded(exchange) &&
            !site->names.public_url.address.host[0]) ||
           hosts_is_ours(&site->names, host, caller->certificate, caller->origin.text[0]);
}

static SiteOutcome route(const Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    const char *host = http_header(request, HEADER_HOST);
    if (!(request->is_get || request->is_head) || request->has_body || exchange->path[0] != '/')
        return site_refuse(exchange->site, 400,
                           "Only GET and HEAD of a path are answered, with no body.\n",
                           exchange->out);
    const char *outage = exchange->site->hub->outage;
    if (strcmp(exchange->path, "/healthz") == 0)
        return say(exchange, outage ? 503 : 200, NULL, outage ? outage : "ok\n");
    if (!host)
        return say(exchange, 400, NULL, "The Host header is missing.\n");
    if (!is_our_host(exchange, host))
        return say(exchange, 403, NULL,
                   "This arcade doesn't go by that name. If it should, its host can start it with "
                   "--public-url.\n");
    if (exchange->caller->lacks_tls)
        return redirect_to_tls(exchange, host);
    if (strcmp(exchange->path, "/ws") == 0)
        return upgrade(exchange);
    return strcmp(exchange->path, "/metrics") == 0 ? send_metrics(exchange) : send_file(exchange);
}

SiteOutcome site_answer(Site *site, Caller *caller, Buffer *pending, Buffer *out)
{
    HttpRequest request;
    HttpProgress progress = http_read(pending, &request);
    if (progress == HTTP_INCOMPLETE)
        return SITE_WAITS;
    if (progress == HTTP_TOO_LONG)
        return site_refuse(site, 431, "A request's head can be at most 8192 bytes long.\n", out);
    if (progress == HTTP_MALFORMED)
        return site_refuse(site, 400, "That is not an HTTP/1.1 request.\n", out);

    const char *target = buffer_text(&request.target);
    Buffer path = {0};
    buffer_add(&path, target, strcspn(target, "?#"));
    SiteOutcome outcome = route(&(Exchange){site, caller, &request, buffer_text(&path), out});
    buffer_free(&path);
    http_free(&request);
    return outcome;
}
