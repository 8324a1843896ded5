#include "client/link/reconnect.h"

#include "client/terminal/password.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    LAUNCH_POLL_MS = 25,
    FIRST_BACKOFF_MS = 250,
    MOST_DOUBLINGS = 4,
    MOST_PROMPTS = 3,
    STEADY_MS = 5000, /* a link that drops sooner counts as one more failure */
};

int reconnect_backoff_ms(int failures, Rng *jitter)
{
    int longest = FIRST_BACKOFF_MS << min_int(failures, MOST_DOUBLINGS);
    return rng_between(jitter, longest / 2, longest);
}

static void change(Reconnect *reconnect, ReconnectState state, const cJSON *welcome)
{
    reconnect->state = state;
    reconnect->events->changed(reconnect, welcome);
}

/* Before 0.2, a server didn't say what a game is doing or what we may do. */
static bool is_too_old(const char *version)
{
    return strncmp(version, "0.1.", strlen("0.1.")) == 0;
}

static void on_welcome(void *context, const cJSON *reply)
{
    Reconnect *reconnect = context;
    identity_take(&reconnect->identity, reply);
    const char *version = json_text(reply, "server", ARCADE_VERSION);
    if (is_too_old(version)) {
        problem_set(&reconnect->link.problem, "this server runs arcade %.20s, and must be upgraded",
                    version);
        reconnect->link.final = true;
        stream_close(&reconnect->link.stream);
    } else if (link_reply_ok(reply)) {
        if (reconnect->target.code)
            identity_take_name(&reconnect->identity, json_text(reply, "name", ""));
        reconnect->target.code = NULL;
        reconnect->up_since = uv_now(reconnect->link.loop);
        change(reconnect, RECONNECT_UP, reply);
    } else if (reconnect->link.state == LINK_OPEN) {
        link_take_refusal(&reconnect->link, reply);
    }
}

static void on_opened(Link *link)
{
    Reconnect *reconnect = CONTAINER_OF(link, Reconnect, link);
    cJSON *hello = protocol_message("hello");
    json_add_int(hello, "protocol", PROTOCOL_VERSION);
    cJSON_AddTrueToObject(hello, "beats");
    if (link->tls)
        cJSON_AddTrueToObject(hello, "compress");
    if (reconnect->target.password)
        json_add_text(hello, "password", reconnect->target.password);
    if (reconnect->target.code)
        json_add_text(hello, "code", reconnect->target.code);
    if (reconnect->target.kiosk_address)
        json_add_text(hello, "address", reconnect->target.kiosk_address);
    identity_present(&reconnect->identity, hello);
    link_request(link, hello, on_welcome, reconnect);
}

static void on_retry(uv_timer_t *timer)
{
    link_dial(&CONTAINER_OF(timer, Reconnect, retry)->link);
}

/* The first attempt is repeated only while a server of our own is on its way. One that listens and
 * then fails to start resets the connection, and its log has the better reason. */
static bool await_local_server(Reconnect *reconnect)
{
    Link *link = &reconnect->link;
    if (!reconnect->target.local || reconnect->target.kiosk)
        return false;
    if (reconnect->server.started)
        return (link->error || link->stream.error) &&
               local_server_is_due(&reconnect->server, link->loop, &link->problem);
    return link->error == UV_ECONNREFUSED &&
           local_server_start(&reconnect->server, link->loop, &link->address, &link->problem);
}

/* It blocks, so it is only for before the screens open. A wrong ARCADE_PASSWORD is an error. */
static bool ask_for_password(Reconnect *reconnect)
{
    Link *link = &reconnect->link;
    Target *target = &reconnect->target;
    if (!link->wants_password || (target->password && reconnect->prompts == 0))
        return false;
    if (!isatty(STDIN_FILENO))
        return problem_set(&link->problem, "this server needs a password; set ARCADE_PASSWORD");
    char server[SERVER_TEXT_SIZE];
    Buffer prompt = {0};
    buffer_printf(&prompt, "%sPassword for %s: ", reconnect->prompts ? "That is wrong. " : "",
                  target->kiosk ? "the arcade" : target_format_server(target, server));
    bool typed = reconnect->prompts++ < MOST_PROMPTS &&
                 password_ask(prompt.bytes, reconnect->typed_password, RECONNECT_PASSWORD_SIZE);
    buffer_free(&prompt);
    target->password = reconnect->typed_password;
    return typed;
}

/* A server that someone else started is theirs to start again: ours would take its port. */
static void revive_local_server(Reconnect *reconnect)
{
    Link *link = &reconnect->link;
    if (link->error == UV_ECONNREFUSED && reconnect->server.started && !reconnect->server.process)
        local_server_start(&reconnect->server, link->loop, &link->address, &link->problem);
}

static void retry_later(Reconnect *reconnect)
{
    if (reconnect->state == RECONNECT_UP &&
        uv_now(reconnect->link.loop) - reconnect->up_since > STEADY_MS)
        reconnect->failures = 0;
    revive_local_server(reconnect);
    int wait = reconnect_backoff_ms(reconnect->failures++, &reconnect->jitter);
    uv_timer_start(&reconnect->retry, on_retry, wait, 0);
    change(reconnect, RECONNECT_RETRYING, NULL);
}

static void on_closed(Link *link)
{
    Reconnect *reconnect = CONTAINER_OF(link, Reconnect, link);
    if (reconnect->state != RECONNECT_STARTING && link->wants_password)
        problem_set(&link->problem, "the server has a new password; start again to give it");
    if (reconnect->state == RECONNECT_STARTING &&
        (await_local_server(reconnect) || ask_for_password(reconnect)))
        uv_timer_start(&reconnect->retry, on_retry, LAUNCH_POLL_MS, 0);
    else if (reconnect->persistent && !link->final && !reconnect->target.file)
        retry_later(reconnect);
    else
        change(reconnect, RECONNECT_ENDED, NULL);
}

bool reconnect_open(Reconnect *reconnect, uv_loop_t *loop, const Target *target,
                    const ReconnectEvents *events)
{
    *reconnect = (Reconnect){.link_events = {on_opened, events->message, on_closed},
                             .events = events,
                             .target = *target,
                             .jitter = {uv_hrtime()}};
    Link *link = &reconnect->link;
    Address *address = &reconnect->target.address;
    link_init(link, loop, &reconnect->link_events);
    uv_timer_init(loop, &reconnect->retry);
    identity_init(&reconnect->identity, target);
    if (target->file &&
        !local_server_open_file(&reconnect->server, loop, target->file, address, &link->problem))
        return false;
    if (!link_resolve(link, address, target->tls))
        return false;
    link_dial(link);
    while (reconnect->state == RECONNECT_STARTING)
        uv_run(loop, UV_RUN_ONCE);
    return reconnect->state == RECONNECT_UP;
}

void reconnect_close(Reconnect *reconnect)
{
    uv_close((uv_handle_t *)&reconnect->retry, NULL);
    local_server_release(&reconnect->server);
    link_free(&reconnect->link);
    identity_free(&reconnect->identity);
}
