#include "client/link/link.h"

#include <stdio.h>
#include <string.h>

#define NOT_AN_ARCADE "it doesn't speak the arcade's protocol; check the port"

enum {
    CONNECT_MS = 5000,
    SILENCE_MS = 7000, /* a living server beats every two seconds */
    ANSWER_MS = 60000,
    MAX_BACKLOG_BYTES = 1024 * 1024,
    PORT_SIZE = 8,
};

/* The first cause is the one to report: a `bye` explains the close that follows it. */
static void note_cause(Link *link, const char *cause)
{
    char address[ADDRESS_TEXT_SIZE];
    if (!link->problem.text[0])
        problem_set(&link->problem, "lost the server at %s: %s",
                    address_format(&link->address, address), cause);
}

static void fail(Link *link, const char *cause)
{
    note_cause(link, cause);
    stream_close(&link->stream);
}

bool link_reply_has_cost(const cJSON *reply)
{
    return strcmp(json_text(reply, "cause", ""), "cost") == 0;
}

bool link_reply_ok(const cJSON *reply)
{
    return strcmp(json_text(reply, "type", ""), "ok") == 0;
}

const char *link_reply_message(const cJSON *reply)
{
    return json_text(reply, "message", "the server refused");
}

int link_reply_code(const cJSON *reply)
{
    return protocol_find_word(error_names, json_text(reply, "code", NULL));
}

void link_take_refusal(Link *link, const cJSON *refusal)
{
    int code = link_reply_code(refusal);
    link->final |= code == ERROR_DENIED || code == ERROR_BAD_PROTOCOL;
    link->wants_password = strcmp(json_text(refusal, "cause", ""), "password") == 0;
    link->wrong_code = strcmp(json_text(refusal, "cause", ""), "code") == 0;
    problem_set(&link->problem, "%s", link_reply_message(refusal));
    stream_close(&link->stream);
}

static void answer_for_server(LinkPending pending, const char *why)
{
    cJSON *error = protocol_message("error");
    json_add_text(error, "message", why);
    if (pending.reply)
        pending.reply(pending.context, error);
    cJSON_Delete(error);
}

void link_send(Link *link, cJSON *message)
{
    Buffer line = {0};
    json_finish_line(&line, message);
    if (link->state == LINK_OPEN) {
        stream_write(&link->stream, line.bytes, line.size);
        if (stream_backlog(&link->stream) > MAX_BACKLOG_BYTES)
            fail(link, "it has stopped reading");
    }
    buffer_free(&line);
}

void link_request(Link *link, cJSON *request, LinkReply reply, void *context)
{
    bool crowded = link->next_id - link->oldest_id == LINK_MAX_PENDING;
    if (link->state == LINK_OPEN && crowded)
        fail(link, "it has stopped answering");
    if (link->state != LINK_OPEN || crowded) {
        answer_for_server((LinkPending){reply, context}, link->problem.text);
        cJSON_Delete(request);
        return;
    }
    link->pending[link->next_id % LINK_MAX_PENDING] = (LinkPending){reply, context};
    json_add_int(request, "id", link->next_id++);
    link_send(link, request);
}

void link_forget(Link *link, const void *context)
{
    for (int i = 0; i < LINK_MAX_PENDING; i++)
        if (link->pending[i].context == context)
            link->pending[i].reply = NULL;
}

static void take_reply(Link *link, const cJSON *reply)
{
    int64_t id = json_int64(reply, "id", -1);
    if (id < link->oldest_id || id >= link->next_id)
        return;
    while (link->oldest_id < id)
        answer_for_server(link->pending[link->oldest_id++ % LINK_MAX_PENDING],
                          "the server didn't answer");
    link->oldest_id++;
    LinkPending pending = link->pending[id % LINK_MAX_PENDING];
    if (pending.reply)
        pending.reply(pending.context, reply);
}

static void take_message(Link *link, const cJSON *message)
{
    const char *type = json_text(message, "type", "");
    bool refusal = strcmp(type, "error") == 0;
    if (strcmp(type, "beat") == 0) {
        cJSON *echo = protocol_message("beat");
        json_add_int(echo, "n", json_int64(message, "n", 0));
        link_send(link, echo);
        link->events->message(link, message);
    } else if (strcmp(type, "bye") == 0) {
        link->final |= json_true(message, "final");
        fail(link, json_text(message, "reason", "it said goodbye"));
    } else if (link_reply_ok(message) || (refusal && json_get(message, "id"))) {
        take_reply(link, message);
    } else if (refusal && link->oldest_id == 0) {
        link_take_refusal(link, message); /* turned away before our first words were read */
    } else {
        link->events->message(link, message);
    }
}

/* Silence is counted in two halves, with a chance to read between them: after Ctrl-Z and `fg` the
 * timer is overdue, although the server's words are waiting. */
static void on_silence(uv_timer_t *timer)
{
    Link *link = CONTAINER_OF(timer, Link, deadline);
    if (link->quiet)
        fail(link, link->oldest_id ? "it has gone silent"
                                   : "it doesn't answer; check the address and the port");
    link->quiet = true;
}

static void await_words(Link *link)
{
    link->quiet = false;
    uv_timer_start(&link->deadline, on_silence, SILENCE_MS / 2, SILENCE_MS / 2);
}

static void on_received(Stream *stream, const char *bytes, size_t size)
{
    Link *link = CONTAINER_OF(stream, Link, stream);
    Buffer text = {0};
    if (!decompressor_feed(&link->decompressor, bytes, size, &text))
        fail(link, link->oldest_id ? "it sent a damaged frame" : NOT_AN_ARCADE);
    lines_feed(&link->lines, text.bytes, text.size);
    buffer_free(&text);
    Line line;
    LineStatus status;
    while ((status = lines_next(&link->lines, &line)) == LINE_READY) {
        JsonError error;
        cJSON *message = json_parse(line.text, line.size, MAX_JSON_DEPTH, &error);
        if (message)
            take_message(link, message);
        else if (link->oldest_id == 0)
            fail(link, NOT_AN_ARCADE);
        cJSON_Delete(message);
    }
    if (status == LINE_TOO_LONG)
        fail(link, "it sent a line that is too long");
    if (link->oldest_id > 0)
        await_words(link);
}

static void try_candidate(Link *link);

static void explain_failed_handshake(Link *link)
{
    char address[ADDRESS_TEXT_SIZE];
    int error = link->stream.error;
    if (!link->final) /* or else trust_judge has said why */
        problem_set(&link->problem,
                    "can't set up TLS with %s: %s; check the port, or put tcp:// before it to "
                    "play unencrypted",
                    address_format(&link->address, address),
                    uv_strerror(error ? error : link->error));
}

static void explain_close(Link *link)
{
    char address[ADDRESS_TEXT_SIZE];
    int error = link->stream.error;
    if (link->state == LINK_OPEN)
        note_cause(link,
                   error == UV_EOF || !error ? "it closed the connection" : uv_strerror(error));
    else if (link->state == LINK_SECURING)
        explain_failed_handshake(link);
    else
        problem_set(&link->problem, "can't reach %s: %s%s", address_format(&link->address, address),
                    uv_strerror(link->error),
                    link->has_opened ? ""
                                     : "; check the address, and that arcade-server runs there");
}

static void on_closed(Stream *stream)
{
    Link *link = CONTAINER_OF(stream, Link, stream);
    lines_free(&link->lines);
    decompressor_free(&link->decompressor);
    if (link->state == LINK_CONNECTING && link->candidate->ai_next) {
        link->candidate = link->candidate->ai_next;
        try_candidate(link);
        return;
    }
    bool wanted = link->state == LINK_CLOSING;
    if (!wanted)
        explain_close(link);
    link->state = LINK_CLOSED;
    uv_timer_stop(&link->deadline);
    if (wanted)
        return;
    while (link->oldest_id < link->next_id)
        answer_for_server(link->pending[link->oldest_id++ % LINK_MAX_PENDING], link->problem.text);
    link->events->closed(link);
}

static void on_too_slow(uv_timer_t *timer)
{
    Link *link = CONTAINER_OF(timer, Link, deadline);
    link->error = UV_ETIMEDOUT;
    stream_close(&link->stream);
}

static void begin_talking(Link *link)
{
    link->state = LINK_OPEN;
    link->has_opened = true;
    link->problem = (Problem){0};
    link->next_id = link->oldest_id = 0;
    link->events->opened(link);
    await_words(link);
}

static void on_handshaking(Stream *stream)
{
    Link *link = CONTAINER_OF(stream, Link, stream);
    if (!stream->secure || link->state != LINK_SECURING)
        return;
    link->final = !trust_judge(&link->trust, stream->ssl, &link->address, &link->problem);
    if (link->final)
        stream_close(stream);
    else
        begin_talking(link);
}

static void on_connected(uv_connect_t *request, int error)
{
    Link *link = CONTAINER_OF(request, Link, connecting);
    if (error == UV_ECANCELED || link->state != LINK_CONNECTING)
        return;
    link->error = error;
    if (error) {
        stream_close(&link->stream);
    } else if (link->tls) {
        link->state = LINK_SECURING;
        stream_start_tls(&link->stream, trust_begin(&link->trust, &link->address));
    } else {
        stream_start(&link->stream);
        begin_talking(link);
    }
}

static void try_candidate(Link *link)
{
    static const StreamEvents events = {
        .received = on_received, .closed = on_closed, .handshaking = on_handshaking};
    link->state = LINK_CONNECTING;
    stream_init(&link->stream, link->loop, &events);
    uv_update_time(link->loop);
    uv_timer_start(&link->deadline, on_too_slow, CONNECT_MS, 0);
    int error = uv_tcp_connect(&link->connecting, &link->stream.tcp, link->candidate->ai_addr,
                               on_connected);
    if (error)
        on_connected(&link->connecting, error);
}

bool link_resolve(Link *link, const Address *address, bool tls)
{
    link->address = *address;
    link->tls = tls;
    char port[PORT_SIZE];
    snprintf(port, sizeof port, "%d", link->address.port);
    uv_getaddrinfo_t lookup = {0};
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    link->error = uv_getaddrinfo(link->loop, &lookup, NULL, link->address.host, port, &hints);
    link->candidates = lookup.addrinfo;
    return link->candidates ||
           problem_set(&link->problem, "can't find the host '%s'; check its spelling",
                       link->address.host);
}

void link_dial(Link *link)
{
    link->final = link->wants_password = false;
    link->candidate = link->candidates;
    try_candidate(link);
}

static void keep_reply(void *context, const cJSON *reply)
{
    *(cJSON **)context = cJSON_Duplicate(reply, true);
}

cJSON *link_ask(Link *link, cJSON *request)
{
    cJSON *reply = NULL;
    link_request(link, request, keep_reply, &reply);
    uv_update_time(link->loop);
    uint64_t give_up_at = uv_now(link->loop) + ANSWER_MS;
    while (!reply) {
        if (uv_now(link->loop) > give_up_at)
            fail(link, "it has stopped answering");
        uv_run(link->loop, UV_RUN_ONCE);
    }
    return reply;
}

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events)
{
    *link = (Link){.loop = loop, .events = events, .lines.limit = MAX_SERVER_LINE_BYTES};
    uv_timer_init(loop, &link->deadline);
}

void link_free(Link *link)
{
    if (link->state == LINK_OPEN) {
        link->state = LINK_CLOSING;
        stream_finish(&link->stream);
    } else if (link->state != LINK_CLOSED) {
        link->state = LINK_CLOSING;
        stream_close(&link->stream);
    }
    uv_timer_stop(&link->deadline);
    while (link->state == LINK_CLOSING)
        uv_run(link->loop, UV_RUN_ONCE);
    trust_free(&link->trust);
    uv_freeaddrinfo(link->candidates);
    uv_close((uv_handle_t *)&link->deadline, NULL);
    uv_run(link->loop, UV_RUN_NOWAIT);
}
