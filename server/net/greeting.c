#include "server/net/greeting.h"

#include "server/net/carrier.h"

#include <stdlib.h>
#include <string.h>

/* A browser's spare sockets say nothing, and must be closed before a session would say `bye`. */
#define TIME_TO_SPEAK (TIME_TO_HELLO - SECOND)
#define TIME_FOR_A_REQUEST (10 * SECOND)
/* How long a full server waits to see whether a newcomer only wants the page: plain, and TLS. */
#define TIME_WHEN_FULL (200 * MILLISECOND)
#define TIME_FOR_A_HANDSHAKE (2 * SECOND)

enum { MAX_VISITS_PER_ORIGIN = 128, MAX_REQUESTS_PER_VISIT = 200 };

typedef struct Greeting {
    Connection *connection;
    Origin origin;
    Buffer pending;
    Task deadline;
    bool speaks_http, awaits_handshake;
    int requests;
} Greeting;

static void allow(Greeting *greeting, Time time)
{
    Agenda *agenda = &connection_hub(greeting->connection)->agenda;
    agenda_at(agenda, &greeting->deadline, agenda->now + time);
}

/* Returns the new count. */
static int count_visit(const Greeting *greeting, int change)
{
    Map *visits = &greeting->connection->all->web_visits;
    int *count = map_ensure(visits, greeting->origin.text, sizeof *count);
    int total = *count += change;
    if (total == 0)
        map_remove(visits, greeting->origin.text);
    return total;
}

void greeting_end(Connection *connection)
{
    Greeting *greeting = connection->greeting;
    if (!greeting)
        return;
    if (greeting->speaks_http)
        count_visit(greeting, -1);
    agenda_cancel(&connection_hub(connection)->agenda, &greeting->deadline);
    buffer_free(&greeting->pending);
    free(greeting);
    connection->greeting = NULL;
}

static void hand_over(Greeting *greeting, Origin origin)
{
    Connection *connection = greeting->connection;
    bool websocket = greeting->speaks_http;
    Buffer rest = greeting->pending;
    greeting->pending = (Buffer){0};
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

static SiteOutcome answer_one(Greeting *greeting, Caller *caller)
{
    Connection *connection = greeting->connection;
    Site *site = &connection->all->site;
    Buffer out = {0};
    SiteOutcome outcome =
        connection->remote && count_visit(greeting, 0) > MAX_VISITS_PER_ORIGIN
            ? site_refuse(site, 429, "There are too many connections from your address.\n", &out)
            : site_answer(site, caller, &greeting->pending, &out);
    if (outcome == SITE_WAITS)
        return outcome;
    stream_write(&connection->stream, out.bytes, out.size);
    buffer_free(&out);
    allow(greeting, TIME_FOR_A_REQUEST);
    connection_set_expendable(connection, true);
    bool is_last = ++greeting->requests == MAX_REQUESTS_PER_VISIT;
    return outcome == SITE_ANSWERED && is_last ? SITE_CLOSES : outcome;
}

/* Nothing more is read or answered while an answer waits to be sent. */
static void answer_requests(Greeting *greeting)
{
    Connection *connection = greeting->connection;
    Stream *stream = &connection->stream;
    Caller caller = {greeting->origin, stream->ssl ? SSL_get_certificate(stream->ssl) : NULL,
                     connection_lacks_tls(connection)};
    SiteOutcome outcome = SITE_ANSWERED;
    while (outcome == SITE_ANSWERED && stream_backlog(stream) == 0)
        outcome = answer_one(greeting, &caller);
    stream_pause(stream, outcome == SITE_ANSWERED);
    if (outcome == SITE_UPGRADES)
        hand_over(greeting, caller.origin);
    else if (outcome == SITE_CLOSES)
        hang_up(connection);
}

static void begin_http(Greeting *greeting)
{
    carrier_close(greeting->connection);
    connection_set_expendable(greeting->connection, true);
    greeting->speaks_http = true;
    count_visit(greeting, 1);
    allow(greeting, TIME_FOR_A_REQUEST);
    answer_requests(greeting);
}

void greeting_receive(Connection *connection, const char *bytes, size_t size)
{
    Greeting *greeting = connection->greeting;
    Buffer *pending = &greeting->pending;
    buffer_add(pending, bytes, size);
    bool is_json = pending->bytes[strspn(pending->bytes, " \t\xEF\xBB\xBF")] == '{';
    if (greeting->speaks_http)
        answer_requests(greeting);
    else if (!is_json && !memchr(bytes, '\n', size) && pending->size <= MAX_REQUEST_BYTES)
        return;
    else if (!is_json && http_is_first_line(pending->bytes, pending->size))
        begin_http(greeting);
    else
        hand_over(greeting, greeting->origin);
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
        hand_over(connection->greeting, connection->greeting->origin);
}

static void on_deadline(Task *task)
{
    Greeting *greeting = CONTAINER_OF(task, Greeting, deadline);
    Connection *connection = greeting->connection;
    bool was_full = !connection->session.hub && !greeting->speaks_http;
    if (was_full && connection->stream.ssl && !greeting->awaits_handshake) {
        greeting->awaits_handshake = true;
        allow(greeting, TIME_FOR_A_HANDSHAKE);
    } else if (was_full || greeting->pending.size) {
        greeting_give_up(connection);
    } else {
        hang_up(connection);
    }
}

/* A newcomer counts as a client from the start, so that silence takes a place like anything else.
 */
void greeting_begin(Connection *connection, const Origin *origin)
{
    Greeting *greeting = connection->greeting = must_alloc(sizeof *greeting);
    *greeting = (Greeting){.connection = connection,
                           .origin = *origin,
                           .deadline = {.run = on_deadline, .priority = PRIORITY_CHORE}};
    bool fits = !session_why_no_place(connection_hub(connection), origin, false);
    allow(greeting, fits ? TIME_TO_SPEAK : TIME_WHEN_FULL);
    if (fits)
        carrier_open(connection, origin, false);
    else
        connection_set_expendable(connection, true);
}
