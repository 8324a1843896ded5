#include "server/web/site.h"

#include "proto/validate.h"
#include "server/base/log.h"
#include "server/web/metrics.h"
#include "server/web/pages.h"
#include "server/web/websocket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define OFFER_OF_UPGRADE                                                                           \
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"

enum { COMPLAINTS_PER_SECOND = 1, COMPLAINTS_AT_ONCE = 20 };

/* A request whose answer needs an errand. It is routed a second time once that is done. */
typedef struct Awaited {
    Errand errand;
    Agenda *agenda;
    Task *resume;
    HttpRequest request;
} Awaited;

typedef struct {
    Site *site;
    Caller *caller;
    const HttpRequest *request;
    Buffer *out;
    bool closes;
    char host[ADDRESS_TEXT_SIZE]; /* what the visitor calls us; "" if they didn't say */
    const char *path;             /* below the root */
} Exchange;

static SiteOutcome answer(const Exchange *exchange, HttpAnswer reply)
{
    exchange->site->refusals += reply.status >= 400;
    reply.head_only = exchange->request->is_head || reply.status == 304;
    reply.closes = exchange->closes;
    http_write(exchange->out, &reply, exchange->site->hub->calendar());
    return reply.closes ? SITE_CLOSES : SITE_ANSWERED;
}

static SiteOutcome say(const Exchange *exchange, int status, const char *headers, const char *text)
{
    Buffer line = {0};
    buffer_printf(&line, "%s\n", text);
    SiteOutcome outcome =
        answer(exchange, (HttpAnswer){status, PLAIN_TEXT, headers, line.bytes, .size = line.size});
    buffer_free(&line);
    return outcome;
}

static SiteOutcome say_last(Exchange *exchange, int status, const char *text)
{
    exchange->closes = true;
    return say(exchange, status, NULL, text);
}

static const char *place_of(const Caller *caller)
{
    return caller->origin.text[0] ? caller->origin.text : "this machine";
}

/* Logs what the host may have to mend. `cause` must not quote a path, which can be a room's key. */
static void complain(const Exchange *exchange, const char *cause)
{
    Site *site = exchange->site;
    if (rate_take(&site->complaints, site->hub->agenda.now, COMPLAINTS_PER_SECOND,
                  COMPLAINTS_AT_ONCE))
        log_line("refused a web request from %s: %s", place_of(exchange->caller), cause);
}

static SiteOutcome refuse(const Exchange *exchange, int status, const char *cause)
{
    complain(exchange, cause);
    return say(exchange, status, status == 426 ? OFFER_OF_UPGRADE : NULL, cause);
}

static bool is_forwarded(const HttpRequest *request)
{
    static const Header signs[] = {HEADER_FORWARDED_FOR,  HEADER_FORWARDED_PROTO,
                                   HEADER_FORWARDED_HOST, HEADER_FORWARDED,
                                   HEADER_REAL_IP,        HEADER_VIA};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (http_header(request, signs[i]))
            return true;
    return false;
}

/* A proxy on this machine that the host hasn't declared shows only by its headers. */
static bool is_proxied(const Exchange *exchange)
{
    const Caller *caller = exchange->caller;
    return caller->is_proxy || (!caller->origin.text[0] && is_forwarded(exchange->request));
}

static Origin real_origin(const Exchange *exchange)
{
    const Caller *caller = exchange->caller;
    if (!is_proxied(exchange))
        return caller->origin;
    const char *hops = http_header(exchange->request, HEADER_FORWARDED_FOR);
    return proxies_find_visitor(&exchange->site->proxies, caller->is_proxy ? hops : NULL);
}

/* Otherwise a host would learn of this only when one ban or limit hit everyone. */
static void warn_of_sharing(const Exchange *exchange)
{
    const Caller *caller = exchange->caller;
    const HttpRequest *request = exchange->request;
    bool shared =
        caller->is_proxy ? !http_header(request, HEADER_FORWARDED_FOR) : is_forwarded(request);
    if (!shared || exchange->site->has_warned_of_sharing)
        return;
    exchange->site->has_warned_of_sharing = true;
    log_line("all who come through the proxy at %s count as one address, since %s",
             place_of(caller),
             caller->is_proxy ? "it sends no X-Forwarded-For"
                              : "neither --behind-proxy nor --proxy-from declares it as yours");
}

/* For a browser, what can have come between its WebSocket and us. */
static const char *why_no_upgrade(const Exchange *exchange)
{
    if (is_proxied(exchange) || http_header(exchange->request, HEADER_WEBSOCKET_KEY))
        return "The WebSocket doesn't get through. The proxy in front of this arcade must use "
               "HTTP/1.1, and pass on the Upgrade and Connection headers.";
    if (exchange->caller->certificate)
        return "The WebSocket doesn't get through. Either something on the way blocks it, or this "
               "browser, like Safari, needs the arcade to have a trusted certificate.";
    return "The WebSocket doesn't get through. A proxy or a filter on the way blocks it, or drops "
           "its Upgrade and Connection headers.";
}

static const char *scheme_of(const Exchange *exchange)
{
    bool secure = is_proxied(exchange)
                      ? http_header_has(exchange->request, HEADER_FORWARDED_PROTO, "https")
                      : exchange->caller->certificate != NULL;
    return secure ? "https" : "http";
}

/* A page's Origin is best, since a proxy may leave the port out of Host. */
static void note_page_url(const Exchange *exchange, const char *origin)
{
    Caller *caller = exchange->caller;
    caller->is_proxied = is_proxied(exchange);
    if (origin)
        snprintf(caller->page_url, sizeof caller->page_url, "%s", origin);
    else if (exchange->host[0])
        snprintf(caller->page_url, sizeof caller->page_url, "%s://%s", scheme_of(exchange),
                 exchange->host);
}

static SiteOutcome upgrade(const Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    const char *key = http_header(request, HEADER_WEBSOCKET_KEY);
    const char *asking_page = http_header(request, HEADER_PAGE);
    const char *page = http_header(request, HEADER_ORIGIN);
    Problem why;
    if ((page || asking_page) &&
        !hosts_check_page(&exchange->site->names, exchange->host, page ? page : asking_page,
                          is_proxied(exchange), &why))
        return refuse(exchange, 403, why.text);
    bool upgrades = request->is_get && request->upgrades &&
                    http_header_has(request, HEADER_UPGRADE, "websocket");
    if (!upgrades && key)
        return refuse(exchange, 426, why_no_upgrade(exchange));
    if (asking_page) /* it may be only coming back after an outage, so this isn't logged */
        return say(exchange, 426, OFFER_OF_UPGRADE, why_no_upgrade(exchange));
    if (!upgrades || !http_header_has(request, HEADER_WEBSOCKET_VERSION, "13"))
        return say(exchange, 426, OFFER_OF_UPGRADE, "This is a WebSocket, of version 13.");
    if (!key || !websocket_accept(key, exchange->out))
        return refuse(exchange, 400, "Sec-WebSocket-Key must be 16 bytes in base64.");
    warn_of_sharing(exchange);
    note_page_url(exchange, page);
    exchange->caller->origin = real_origin(exchange);
    return SITE_UPGRADES;
}

static SiteOutcome send_metrics(const Exchange *exchange)
{
    Site *site = exchange->site;
    if (!site->public_metrics && !exchange->caller->for_metrics && real_origin(exchange).text[0])
        return say(exchange, 403, NULL,
                   "Metrics are not for other machines, or for whoever may have come through a "
                   "proxy. The host can give them a port of their own with --metrics-listen, or "
                   "show them to all with --public-metrics.");
    Buffer text = {0};
    metrics_write(&text, site->hub, site->refusals);
    SiteOutcome outcome =
        answer(exchange, (HttpAnswer){200, METRICS_TYPE, .body = text.bytes, .size = text.size});
    buffer_free(&text);
    return outcome;
}

static bool is_short_path(const char *path)
{
    return path[0] == '/' && validate_room_name(path + 1, &(Problem){0});
}

/* Every name is sent on alike, so this tells nobody whether a private room exists. */
static SiteOutcome redirect_to_room(const Exchange *exchange)
{
    Buffer location = {0};
    buffer_printf(&location, "Location: %s/room%s?play\r\n", exchange->site->names.public_url.path,
                  exchange->path);
    SiteOutcome outcome = say(exchange, 302, location.bytes, "This is a room's short address.");
    buffer_free(&location);
    return outcome;
}

/* Frees the page. */
static SiteOutcome send_page(const Exchange *exchange, Page page)
{
    SiteOutcome outcome =
        answer(exchange, (HttpAnswer){page.status, page.type, page.headers.bytes,
                                      buffer_text(&page.body), .size = page.body.size});
    buffer_free(&page.headers);
    buffer_free(&page.body);
    return outcome;
}

static SiteOutcome send_file(const Exchange *exchange, const char *tags)
{
    const char *root = exchange->site->names.public_url.path;
    const WebFile *file = pages_find(exchange->path);
    if (!file && is_short_path(exchange->path))
        return redirect_to_room(exchange);
    if (!file) {
        Problem absent;
        problem_set(&absent, "There is no such page. The arcade is at %s/", root);
        return say(exchange, 404, NULL, absent.text);
    }
    return send_page(exchange, pages_render(file, root, tags, exchange->request));
}

static void on_errand_answered(Errand *errand)
{
    agenda_soon(((Awaited *)errand)->agenda, ((Awaited *)errand)->resume);
}

static void begin_errand(const Exchange *exchange, ErrandOrder *order)
{
    Site *site = exchange->site;
    Caller *caller = exchange->caller;
    if (site->names.public_url.address.host[0])
        base_url_format(&site->names.public_url, order->base);
    else if (exchange->host[0])
        snprintf(order->base, sizeof order->base, "%s://%s", scheme_of(exchange), exchange->host);
    order->origin = real_origin(exchange);
    caller->awaited = must_alloc(sizeof(Awaited));
    *caller->awaited = (Awaited){
        {*order, .answered = on_errand_answered}, &site->hub->agenda, .resume = caller->resume};
    if (site->courier)
        site->courier->run(site->courier, &caller->awaited->errand);
    else
        errand_run(site->hub, &caller->awaited->errand);
}

static SiteOutcome send_after_errand(const Exchange *exchange, ErrandOrder *order)
{
    if (!exchange->caller->awaited)
        begin_errand(exchange, order);
    const Errand *errand = &exchange->caller->awaited->errand;
    const char *text = buffer_text(&errand->body);
    if (!errand->status)
        return SITE_WORKS;
    if (!order->is_picture)
        return send_file(exchange, errand->status == STATUS_OK ? text : "");
    if (errand->status == STATUS_OK)
        return send_page(exchange, pages_render_picture(&errand->body, exchange->request));
    bool passes = errand->status == STATUS_TOO_MANY || errand->status == STATUS_UNAVAILABLE;
    return say(exchange, errand->status, passes ? "Retry-After: 2\r\n" : NULL, text);
}

/* Behind a proxy it is the visitor's link that counts, and only the proxy can tell of that. */
static bool lacks_tls(const Exchange *exchange)
{
    const Caller *caller = exchange->caller;
    const HttpRequest *request = exchange->request;
    if (!exchange->site->require_tls)
        return false;
    if (caller->is_proxy)
        return http_header_has(request, HEADER_FORWARDED_PROTO, "http") &&
               !http_header_has(request, HEADER_FORWARDED_PROTO, "https");
    return caller->origin.text[0] && !caller->certificate;
}

/* Our own port takes TLS too, but a proxy has another for it. */
static SiteOutcome redirect_to_tls(const Exchange *exchange)
{
    const BaseUrl *public_url = &exchange->site->names.public_url;
    char url[BASE_URL_SIZE];
    Buffer location = {0};
    if (public_url->secure && (exchange->caller->is_proxy || !exchange->host[0]))
        buffer_printf(&location, "Location: %s", base_url_format(public_url, url));
    else if (exchange->host[0])
        buffer_printf(&location, "Location: https://%s%s", exchange->host, public_url->path);
    if (location.size)
        buffer_printf(&location, "%s%s\r\n", exchange->path,
                      buffer_text(&exchange->request->query));
    SiteOutcome outcome =
        say(exchange, location.size ? 307 : 403, location.bytes, "This server takes only https.");
    buffer_free(&location);
    return outcome;
}

/* Without a public URL, the names that a trusted proxy lets through are its own business. */
static bool check_host(const Exchange *exchange, Problem *problem)
{
    const HostNames *names = &exchange->site->names;
    const Caller *caller = exchange->caller;
    return !exchange->host[0] ||
           (caller->is_proxy && is_forwarded(exchange->request) &&
            !names->public_url.address.host[0]) ||
           hosts_check_name(names, exchange->host, caller->certificate, caller->origin.text[0],
                            problem);
}

static SiteOutcome route(Exchange *exchange)
{
    const char *outage = exchange->site->hub->outage;
    bool wants_metrics = strcmp(exchange->path, "/metrics") == 0;
    Problem why;
    if (strcmp(exchange->path, "/healthz") == 0)
        return say(exchange, outage ? 503 : 200, NULL, outage ? outage : "ok");
    if (!exchange->host[0] && !exchange->request->is_old)
        return say_last(exchange, 400, "The Host header is missing.");
    if (!check_host(exchange, &why))
        return refuse(exchange, 403, why.text);
    if (exchange->caller->for_metrics)
        return wants_metrics ? send_metrics(exchange)
                             : say(exchange, 404, NULL, "This port is for /metrics and /healthz.");
    if (lacks_tls(exchange))
        return redirect_to_tls(exchange);
    if (strcmp(exchange->path, "/ws") == 0)
        return upgrade(exchange);
    ErrandOrder order = {0};
    if (errand_read_path(&order, exchange->path, buffer_text(&exchange->request->query)))
        return send_after_errand(exchange, &order);
    return wants_metrics ? send_metrics(exchange) : send_file(exchange, "");
}

static bool is_served(const char *path)
{
    return strcmp(path, "/ws") == 0 || strcmp(path, "/metrics") == 0 ||
           strcmp(path, "/healthz") == 0 || pages_find(path);
}

/* A proxy may have stripped the root already, perhaps leaving its slash. A root such as /play is
 * also the start of some of our own paths, so it comes off only if that leaves one of them. */
static const char *path_below(const char *root, const char *path)
{
    while (path[0] == '/' && path[1] == '/')
        path++;
    if (strncmp(path, root, strlen(root)) != 0)
        return path;
    const char *rest = path + strlen(root);
    if (!rest[0])
        return is_served(path) ? path : "/";
    return is_served(rest) || (is_short_path(rest) && !is_served(path)) ? rest : path;
}

/* It must do so whether a proxy strips the root or keeps it. */
bool site_has_short_path(const Site *site, const char *room)
{
    const char *root = site->names.public_url.path;
    char whole[BASE_URL_SIZE + ROOM_NAME_SIZE];
    snprintf(whole, sizeof whole, "%s/%s", root, room);
    const char *stripped = whole + strlen(root);
    return !is_served(stripped) && strcmp(path_below(root, whole), stripped) == 0 &&
           strcmp(path_below(root, stripped), stripped) == 0;
}

static bool read_host(Exchange *exchange, Problem *problem)
{
    const HttpRequest *request = exchange->request;
    const char *header = http_header(request, HEADER_HOST);
    const char *authority = request->authority.bytes;
    return (!header || hosts_read(header, is_proxied(exchange), exchange->host, problem)) &&
           (!authority || hosts_read(authority, false, exchange->host, problem));
}

/* A body is never read, so nothing after one can be taken for a request. */
static SiteOutcome answer_request(Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    exchange->closes = exchange->caller->asks_last || !request->keep_alive || request->upgrades ||
                       request->has_body;
    Problem why;
    if (exchange->caller->is_surplus)
        return say_last(exchange, 429, "There are too many connections from your address.");
    if (!read_host(exchange, &why)) {
        complain(exchange, why.text);
        return say_last(exchange, 400, why.text);
    }
    if (!request->is_get && !request->is_head)
        return say(exchange, 405, "Allow: GET, HEAD\r\n", "Only GET and HEAD are answered.");
    if (request->has_body)
        return say_last(exchange, 400, "A request may have no body.");
    exchange->path = path_below(exchange->site->names.public_url.path, request->path.bytes);
    return route(exchange);
}

SiteOutcome site_answer(Site *site, Caller *caller, Buffer *pending, Buffer *out)
{
    static const struct {
        int status;
        const char *text;
    } faults[] = {
        [HTTP_MALFORMED] = {400, "That is not an HTTP/1.1 request."},
        [HTTP_UNKNOWN_METHOD] = {501, "Only GET and HEAD are answered."},
        [HTTP_UNKNOWN_VERSION] = {505, "Only HTTP/1.1 and 1.0 are answered."},
        [HTTP_TARGET_TOO_LONG] = {414, "A request's head can be at most 8192 bytes long."},
        [HTTP_HEAD_TOO_LONG] = {431, "A request's head can be at most 8192 bytes long."},
    };
    HttpRequest request = caller->awaited ? caller->awaited->request : (HttpRequest){0};
    HttpProgress progress = caller->awaited ? HTTP_READY : http_read(pending, &request);
    Exchange exchange = {site, caller, &request, .out = out};
    SiteOutcome outcome = SITE_WAITS;
    if (progress == HTTP_READY)
        outcome = answer_request(&exchange);
    else if (progress != HTTP_INCOMPLETE)
        outcome = say_last(&exchange, faults[progress].status, faults[progress].text);
    if (caller->awaited)
        caller->awaited->request = request;
    else
        http_free(&request);
    if (outcome != SITE_WORKS)
        site_forget(caller);
    return outcome;
}

void site_forget(Caller *caller)
{
    if (!caller->awaited)
        return;
    errand_free(&caller->awaited->errand);
    http_free(&caller->awaited->request);
    free(caller->awaited);
    caller->awaited = NULL;
}
