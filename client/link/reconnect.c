#include "client/link/reconnect.h"

#include "client/terminal/password.h"

#include <unistd.h>

enum {
    LAUNCH_POLL_MS = 25,
    FIRST_BACKOFF_MS = 250,
    MOST_DOUBLINGS = 4,
    MOST_PROMPTS = 3,
    STEADY_MS = 5000, /* a link that drops sooner counts as one more failure */
};

int contact_backoff_ms(int failures, Rng *jitter)
{
    int longest = FIRST_BACKOFF_MS << min_int(failures, MOST_DOUBLINGS);
    return rng_between(jitter, longest / 2, longest);
}

static void change(Contact *contact, ContactState state, const cJSON *welcome)
{
    contact->state = state;
    contact->events->changed(contact, welcome);
}

static void on_welcome(void *context, const cJSON *reply)
{
    Contact *contact = context;
    identity_take(&contact->identity, reply);
    if (link_reply_ok(reply)) {
        contact->up_since = uv_now(contact->link.loop);
        change(contact, CONTACT_UP, reply);
    } else if (contact->link.state == LINK_OPEN) {
        link_take_refusal(&contact->link, reply);
    }
}

static void on_opened(Link *link)
{
    Contact *contact = CONTAINER_OF(link, Contact, link);
    cJSON *hello = protocol_message("hello");
    json_add_int(hello, "protocol", PROTOCOL_VERSION);
    cJSON_AddTrueToObject(hello, "beats");
    if (contact->target.name)
        json_add_text(hello, "name", contact->target.name);
    if (contact->target.password)
        json_add_text(hello, "password", contact->target.password);
    identity_present(&contact->identity, hello);
    link_request(link, hello, on_welcome, contact);
}

static void on_retry(uv_timer_t *timer)
{
    link_dial(&CONTAINER_OF(timer, Contact, retry)->link);
}

/* The first attempt is repeated only while a server of our own is on its way. One that listens and
 * then fails to start resets the connection, and its log has the better reason. */
static bool await_local_server(Contact *contact)
{
    Link *link = &contact->link;
    if (!contact->target.local || contact->target.guest)
        return false;
    if (contact->server.started)
        return (link->error || link->stream.error) &&
               local_server_is_due(&contact->server, link->loop, &link->problem);
    return link->error == UV_ECONNREFUSED &&
           local_server_start(&contact->server, link->loop, &link->address, &link->problem);
}

/* It blocks, so it is only for before the screens open. A wrong ARCADE_PASSWORD is an error. */
static bool ask_for_password(Contact *contact)
{
    Link *link = &contact->link;
    Target *target = &contact->target;
    if (!link->wants_password || (target->password && contact->prompts == 0))
        return false;
    if (!isatty(STDIN_FILENO))
        return problem_set(&link->problem, "this server needs a password; set ARCADE_PASSWORD");
    char server[SERVER_TEXT_SIZE];
    Buffer prompt = {0};
    buffer_printf(&prompt, "%sPassword for %s: ", contact->prompts ? "That is wrong. " : "",
                  target->guest ? "the arcade" : target_format_server(target, server));
    bool typed = contact->prompts++ < MOST_PROMPTS &&
                 password_ask(prompt.bytes, contact->typed_password, CONTACT_PASSWORD_SIZE);
    buffer_free(&prompt);
    target->password = contact->typed_password;
    return typed;
}

/* A server that someone else started is theirs to start again: ours would take its port. */
static void revive_local_server(Contact *contact)
{
    Link *link = &contact->link;
    if (link->error == UV_ECONNREFUSED && contact->server.started && !contact->server.process)
        local_server_start(&contact->server, link->loop, &link->address, &link->problem);
}

static void retry_later(Contact *contact)
{
    if (contact->state == CONTACT_UP && uv_now(contact->link.loop) - contact->up_since > STEADY_MS)
        contact->failures = 0;
    revive_local_server(contact);
    int wait = contact_backoff_ms(contact->failures++, &contact->jitter);
    uv_timer_start(&contact->retry, on_retry, wait, 0);
    change(contact, CONTACT_RETRYING, NULL);
}

static void on_closed(Link *link)
{
    Contact *contact = CONTAINER_OF(link, Contact, link);
    if (contact->state != CONTACT_STARTING && link->wants_password)
        problem_set(&link->problem, "the server has a new password; start again to give it");
    if (contact->state == CONTACT_STARTING &&
        (await_local_server(contact) || ask_for_password(contact)))
        uv_timer_start(&contact->retry, on_retry, LAUNCH_POLL_MS, 0);
    else if (contact->persistent && !link->final && !contact->target.file)
        retry_later(contact);
    else
        change(contact, CONTACT_ENDED, NULL);
}

bool contact_open(Contact *contact, uv_loop_t *loop, const Target *target,
                  const ContactEvents *events)
{
    *contact = (Contact){.link_events = {on_opened, events->message, on_closed},
                         .events = events,
                         .target = *target,
                         .jitter = {uv_hrtime()}};
    Link *link = &contact->link;
    Address *address = &contact->target.address;
    link_init(link, loop, &contact->link_events);
    uv_timer_init(loop, &contact->retry);
    identity_init(&contact->identity, target->file ? NULL : address);
    if (target->file &&
        !local_server_open_file(&contact->server, loop, target->file, address, &link->problem))
        return false;
    if (!link_resolve(link, address, target->tls))
        return false;
    link_dial(link);
    while (contact->state == CONTACT_STARTING)
        uv_run(loop, UV_RUN_ONCE);
    return contact->state == CONTACT_UP;
}

void contact_close(Contact *contact)
{
    uv_close((uv_handle_t *)&contact->retry, NULL);
    local_server_release(&contact->server);
    link_free(&contact->link);
    identity_free(&contact->identity);
}
