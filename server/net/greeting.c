#include "server/net/greeting.h"

#include "server/net/carrier.h"
#include "server/web/http.h"

#include <stdlib.h>
#include <string.h>

/* A browser's spare sockets say nothing, and must be closed before a session would say `bye`. */
#define TIME_TO_SPEAK (TIME_TO_HELLO - SECOND)
#define TIME_FOR_A_REQUEST (10 * SECOND)
#define TIME_FOR_AN_ANSWER (60 * SECOND)
/* How long a newcomer for whom there is no room has to show what it wants: plain, and TLS. */
#define TIME_WHEN_FULL (200 * MILLISECOND)
#define TIME_FOR_A_HANDSHAKE (2 * SECOND)

enum { MAX_REQUESTS_PER_VISIT = 200 };

typedef struct Greeting {
    Connection *connection;
    Caller caller;
    Buffer pending;
    Task deadline, resume;
    bool has_no_place; /* as a client, when it came */
    bool speaks_http, awaits_handshake;
    int requests;
} Greeting;

static void allow(Greeting *greeting, Time time)
{
    Agenda *agenda = &connection_hub(greeting->connection)->agenda;
    agenda_at(agenda, &greeting->deadline, agenda->now + time);
}

/* Returns the new count. A proxy speaks for many, so it has none, and nor has this machine. */
static int count_visit(const Greeting *greeting, int change)
{
    const char *origin = greeting->caller.origin.text;
    if (!origin[0] || greeting->caller.is_proxy)
        return 0;
    Map *visits = &greeting->connection->all->web_visits;
    int *count = map_ensure(visits, origin, sizeof *count);
    int total = *count += change;
    if (total == 0)
        map_remove(visits, origin);
    return total;
}

void greeting_end(Connection *connection)
{
    Greeting *greeting = connection->greeting;
    if (!greeting)
        return;
    count_visit(greeting, -1);
    agenda_cancel(&connection_hub(connection)->agenda, &greeting->deadline);
    agenda_cancel(&connection_hub(connection)->agenda, &greeting->resume);
    site_forget(&greeting->caller);
    buffer_free(&greeting->pending);
    free(greeting);
    connection->greeting = NULL;
}

static void hand_over(Greeting *greeting)
{
    Connection *connection = greeting->connection;
    Origin origin = greeting->caller.origin;
    bool websocket = greeting->speaks_http;
    Buffer rest = greeting->pending;
    greeting->pending = (Buffer){0};
    if (origin.text[0] && greeting->caller.page_url[0])
        connection->page_url = strdup(greeting->caller.page_url);
    connection->is_proxied = greeting->caller.is_proxied;
    greeting_end(connection);
    if (!connection->session.hub)
        carrier_open(connection, &origin, websocket);
    if (rest.size)
        carrier_receive(connection, rest.bytes, rest.size);
    buffer_free(&rest);
}

static void hang_up(Connection *connection)
{
    greeting_end(connection);
    carrier_close(connection);
    connection_set_expendable(connection, true);
    stream_finish(&connection->stream);
}

static SiteOutcome answer_one(Greeting *greeting)
{
    Connection *connection = greeting->connection;
    SSL *ssl = connection->stream.ssl;
    Caller *caller = &greeting->caller;
    caller->certificate = ssl ? SSL_get_certificate(ssl) : NULL;
    caller->asks_last = greeting->requests + 1 == MAX_REQUESTS_PER_VISIT;
    Buffer out = {0};
    SiteOutcome outcome = site_answer(&connection->all->site, caller, &greeting->pending, &out);
    if (outcome == SITE_WORKS)
        allow(greeting, TIME_FOR_AN_ANSWER);
    if (outcome == SITE_WAITS || outcome == SITE_WORKS)
        return outcome;
    stream_write(&connection->stream, out.bytes, out.size);
    buffer_free(&out);
    allow(greeting, TIME_FOR_A_REQUEST);
    connection_set_expendable(connection, true);
    greeting->requests++;
    return outcome;
}

/* Nothing more is read or answered while an answer is worked on, or waits to be sent. */
static void answer_requests(Greeting *greeting)
{
    Connection *connection = greeting->connection;
    Stream *stream = &connection->stream;
    SiteOutcome outcome = SITE_ANSWERED;
    while (outcome == SITE_ANSWERED && stream_backlog(stream) == 0)
        outcome = answer_one(greeting);
    stream_pause(stream, outcome == SITE_ANSWERED || outcome == SITE_WORKS);
    if (outcome == SITE_UPGRADES)
        hand_over(greeting);
    else if (outcome == SITE_CLOSES)
        hang_up(connection);
}

static void on_answer_ready(Task *task)
{
    answer_requests(CONTAINER_OF(task, Greeting, resume));
}

static void begin_http(Greeting *greeting)
{
    carrier_close(greeting->connection);
    connection_set_expendable(greeting->connection, true);
    greeting->speaks_http = true;
    allow(greeting, TIME_FOR_A_REQUEST);
    answer_requests(greeting);
}

/* The first line that isn't empty says what the connection speaks. From a proxy, an odd one must
 * not open a session, which would read a stranger's body as requests with the proxy's own trust. */
static void choose_protocol(Greeting *greeting)
{
    const Buffer *pending = &greeting->pending;
    size_t empty_lines = strspn(pending->bytes, "\r\n");
    const char *line = pending->bytes + empty_lines;
    size_t size = pending->size - empty_lines;
    bool is_json = line[strspn(line, " \t\xEF\xBB\xBF")] == '{';
    if (!is_json && !memchr(line, '\n', size) && pending->size <= MAX_REQUEST_BYTES)
        return;
    if (!is_json && (greeting->caller.is_proxy || size == 0 || http_is_first_line(line, size)))
        begin_http(greeting);
    else
        hand_over(greeting);
}

void greeting_receive(Connection *connection, const char *bytes, size_t size)
{
    Greeting *greeting = connection->greeting;
    buffer_add(&greeting->pending, bytes, size);
    if (greeting->speaks_http)
        answer_requests(greeting);
    else
        choose_protocol(greeting);
}

void greeting_drained(Connection *connection)
{
    if (connection->greeting->speaks_http)
        answer_requests(connection->greeting);
}

void greeting_give_up(Connection *connection)
{
    if (connection->greeting->speaks_http)
        hang_up(connection);
    else
        hand_over(connection->greeting);
}

static bool is_hurried(const Greeting *greeting)
{
    return !greeting->speaks_http && (greeting->has_no_place || greeting->caller.is_surplus);
}

static void on_deadline(Task *task)
{
    Greeting *greeting = CONTAINER_OF(task, Greeting, deadline);
    Connection *connection = greeting->connection;
    if (is_hurried(greeting) && connection->stream.ssl && !greeting->awaits_handshake) {
        greeting->awaits_handshake = true;
        allow(greeting, TIME_FOR_A_HANDSHAKE);
    } else if (greeting->has_no_place || greeting->pending.size) {
        greeting_give_up(connection);
    } else {
        hang_up(connection);
    }
}

/* A newcomer on this machine counts as a client from the start. One from afar may be a browser's
 * spare socket, which must not take a place from someone at the same address. */
void greeting_begin(Connection *connection, const Caller *caller)
{
    Hub *hub = connection_hub(connection);
    Greeting *greeting = connection->greeting = must_alloc(sizeof *greeting);
    *greeting = (Greeting){.connection = connection,
                           .caller = *caller,
                           .deadline = {.run = on_deadline, .priority = PRIORITY_CHORE},
                           .resume = {.run = on_answer_ready}};
    greeting->caller.resume = &greeting->resume;
    greeting->caller.is_surplus =
        count_visit(greeting, 1) > SOCKETS_PER_BROWSER * hub->settings.max_per_address;
    if (caller->for_metrics) {
        begin_http(greeting);
        return;
    }
    greeting->has_no_place = !(caller->is_proxy && connection->remote) &&
                             session_why_no_place(hub, &caller->origin, false);
    allow(greeting, is_hurried(greeting) ? TIME_WHEN_FULL : TIME_TO_SPEAK);
    if (connection->remote || greeting->has_no_place)
        connection_set_expendable(connection, true);
    else
        carrier_open(connection, &caller->origin, false);
}
