#include "server/relay/relay_client.h"

#include <stdlib.h>
#include <string.h>

/* Past this, someone who waits for a copy misses events, as a slow reader does. */
enum { MAX_HELD_BYTES = 256 << 10 };

static void tell(const RelayClient *client, RecordKind kind, const void *bytes, size_t size)
{
    if (client->state != CLIENT_LOST)
        tunnel_send(client->clients->tunnel, kind, client->id, bytes, size);
}

static void tell_number(const RelayClient *client, RecordKind kind, uint32_t number)
{
    if (client->state != CLIENT_LOST)
        tunnel_send_numbers(client->clients->tunnel, kind, client->id, &number, 1);
}

void relay_client_send_request(RelayClient *client, const char *line, size_t size)
{
    client->unanswered++;
    tell(client, RECORD_REQUEST, line, size);
}

void relay_client_report_tick(const RelayClient *client, int tick)
{
    tell_number(client, RECORD_REVIEW, tick + 1U);
}

void relay_client_report_review(const RelayClient *client)
{
    const Viewer *viewer = &client->follower.viewer;
    relay_client_report_tick(client, viewer->review ? viewer_tick(viewer) : -1);
}

/* The backlog of one who only watches a copy is none of the server's business. */
static void tell_pace(RelayClient *client)
{
    const Session *session = client->session;
    uint32_t pace =
        (session->backlogged && !follower_only_watches(&client->follower) ? PACE_BACKLOGGED : 0U) |
        (session->beats.overdue ? PACE_OVERDUE : 0U);
    if (pace != client->pace)
        tell_number(client, RECORD_PACE, pace);
    client->pace = pace;
}

static void tell_stale(RelayClient *client, bool stale)
{
    if (client->stale == stale || !client->session->viewer)
        return;
    client->stale = stale;
    cJSON *event = protocol_message("stale");
    cJSON_AddBoolToObject(event, "stale", stale);
    session_send(client->session, event);
}

void relay_client_open_session(RelayClient *client, RelayClientState state)
{
    RelayClients *clients = client->clients;
    const char *origin = client->session->origin.text;
    client->id = ++clients->last_id;
    client->state = state;
    client->pace = 0;
    *(RelayClient **)map_ensure(&clients->by_id, id_key(client->id).text, sizeof(RelayClient *)) =
        client;
    tell(client, RECORD_OPEN, origin, strlen(origin));
}

static void forget_session(RelayClient *client)
{
    if (client->state != CLIENT_LOST)
        map_remove(&client->clients->by_id, id_key(client->id).text);
    client->state = CLIENT_LOST;
    client->unanswered = 0;
    client->lacks_frame = false;
}

/* Passes on what was held, and lets the request under way see how it stands. */
static void go_on(RelayClient *client)
{
    Session *session = client->session;
    bool awaits_server = client->lacks_frame && !client->follower.mirror;
    if (follower_waits(&client->follower) || awaits_server || session->ended)
        return;
    client->lacks_frame = false;
    if (client->held.size || (session->request && client->unanswered == 0))
        follower_catch_up(&client->follower); /* a reply follows a frame, however slow the reader */
    if (client->held.size) {
        session_write(&session->outlet, client->held.bytes, client->held.size);
        buffer_free(&client->held);
    }
    tell_pace(client);
    if (client->unanswered == 0 && session->request && session->request->not_before == NEVER)
        request_wake(session->request);
}

static void on_shown(Follower *follower)
{
    go_on(CONTAINER_OF(follower, RelayClient, follower));
}

static void on_returned(Viewer *viewer)
{
    relay_client_report_review(CONTAINER_OF(viewer, RelayClient, follower.viewer));
    viewer_flush(viewer);
}

/* The server can draw for those who steer, but not for a crowd. */
static void on_failed(Follower *follower, const char *why)
{
    RelayClient *client = CONTAINER_OF(follower, RelayClient, follower);
    if (!follower->viewer.prompt) {
        session_dismiss(client->session, why);
        return;
    }
    client->lacks_frame = client->state != CLIENT_LOST;
    tell(client, RECORD_FAILED, NULL, 0);
}

static void on_missed(Follower *follower, const Buffer *event)
{
    Buffer *held = &CONTAINER_OF(follower, RelayClient, follower)->held;
    if (held->size < MAX_HELD_BYTES)
        buffer_add(held, event->bytes, event->size);
}

RelayClient *relay_client_of(Session *session)
{
    static const FollowerEvents events = {on_shown, on_failed, on_missed};
    if (session->client)
        return session->client;
    RelayClient *client = session->client = must_alloc(sizeof *client);
    client->clients = CONTAINER_OF(session->service, RelayClients, service);
    client->session = session;
    client->follower = (Follower){&events, .viewer = {on_returned, .outlet = &session->outlet}};
    list_append(&client->clients->all, &client->link);
    return client;
}

void relay_client_keep_hello(RelayClient *client, const cJSON *asked, const cJSON *reply)
{
    static const char *const from_request[] = {"protocol", "password", "bot"};
    static const char *const from_reply[] = {"person", "name", "token", "ticket"};
    cJSON *hello = protocol_message("hello");
    for (int i = 0; i < COUNT_OF(from_request); i++)
        cJSON_AddItemToObject(hello, from_request[i],
                              cJSON_Duplicate(json_get(asked, from_request[i]), false));
    for (int i = 0; i < COUNT_OF(from_reply); i++)
        json_add_text(hello, from_reply[i], json_text(reply, from_reply[i], NULL));
    free(client->hello);
    client->hello = cJSON_PrintUnformatted(hello);
    cJSON_Delete(hello);
}

/* A reply to `hello` that is still here will follow this news, so it mustn't name the old place. */
static void note_left(RelayClient *client)
{
    static const char *const place[] = {"room", "role", "seat"};
    client->in_room = client->lacks_frame = false;
    for (int i = 0; i < COUNT_OF(place); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(client->reply, place[i]);
}

/* Returns whether the line is a reply that the client mustn't get as it is. */
static bool intercept(RelayClient *client, const char *line, size_t size)
{
    bool is_own = client->state != CLIENT_OPEN;
    bool is_ok = protocol_line_is(line, size, "ok");
    if (is_ok && (is_own || client->keeps_reply)) {
        cJSON_Delete(client->reply);
        client->reply = json_parse(line, size, MAX_JSON_DEPTH, &(JsonError){0});
        return true;
    }
    if (protocol_line_is(line, size, "left"))
        note_left(client);
    /* An error without an id may be that of a key, which nothing waits for. */
    const Request *request = client->session->request;
    bool is_error = protocol_line_is(line, size, "error");
    bool has_id = is_error && memmem(line, size, ",\"id\":", strlen(",\"id\":"));
    client->replied |= !is_own && (is_ok || has_id || (is_error && request && !request->id));
    return is_own && is_error;
}

/* If the server has taken over the drawing, its frame is the one that all else was held for. */
static void hold(RelayClient *client, const char *line, size_t size)
{
    if (client->lacks_frame && protocol_line_is(line, size, "frame")) {
        client->lacks_frame = false;
        session_write(&client->session->outlet, line, size);
    } else {
        buffer_add(&client->held, line, size);
    }
}

static void take_output(RelayClient *client, const Record *record)
{
    for (const char *line = record->bytes, *end = line + record->size; line < end;) {
        const char *newline = memchr(line, '\n', end - line);
        size_t size = (newline ? newline + 1 : end) - line;
        if (!intercept(client, line, size))
            hold(client, line, size);
        line += size;
    }
    go_on(client);
}

static void rejoin(RelayClient *client)
{
    cJSON *request = protocol_message(client->previews ? "preview" : "join");
    json_add_text(request, "room", client->follower.mirror->room);
    json_add_text(request, "view", view_names[client->follower.viewer.view]);
    Buffer line = {0};
    json_finish_line(&line, request);
    relay_client_send_request(client, line.bytes, line.size - 1);
    buffer_free(&line);
    client->state = CLIENT_REJOINING;
}

/* Someone else may have taken theirs meanwhile. */
static void tell_of_new_name(RelayClient *client, const char *old)
{
    const char *name = json_text(client->reply, "name", old);
    if (strcmp(name, old) == 0)
        return;
    cJSON *event = protocol_message("renamed");
    json_add_text(event, "name", name);
    json_finish_line(&client->held, event);
}

/* A ticket brings back a player or an owner. A watcher has to join again. */
static void take_own_answer(RelayClient *client, bool in_room)
{
    const Mirror *mirror = client->follower.mirror;
    bool has_old_copy = mirror && mirror->abandoned;
    if (client->state == CLIENT_RETURNING && client->reply) {
        cJSON *asked = cJSON_Parse(client->hello);
        tell_of_new_name(client, json_text(asked, "name", ""));
        relay_client_keep_hello(client, asked, client->reply);
        cJSON_Delete(asked);
    }
    cJSON_Delete(client->reply);
    client->reply = NULL;
    if (client->state == CLIENT_RETURNING && !in_room && has_old_copy &&
        follower_only_watches(&client->follower)) {
        rejoin(client);
        return;
    }
    client->state = CLIENT_OPEN;
    if (has_old_copy)
        follower_detach(&client->follower);
    if (!in_room && (client->in_room || has_old_copy))
        buffer_add_text(&client->held, "{\"type\":\"left\",\"reason\":\"the room has closed\"}\n");
    tell_stale(client, false);
}

static void take_answer(RelayClient *client, bool in_room)
{
    client->unanswered -= client->unanswered > 0;
    if (client->state != CLIENT_OPEN)
        take_own_answer(client, in_room);
    client->in_room = in_room;
    client->lacks_frame &= in_room || client->follower.mirror;
    go_on(client);
}

void relay_client_take(RelayClient *client, Record *record)
{
    if (record->kind == RECORD_OUTPUT) {
        take_output(client, record);
    } else if (record->kind == RECORD_ANSWERED) {
        take_answer(client, record_take_number(record));
    } else if (record->kind == RECORD_UNFOLLOW) {
        /* What is held goes on waiting, for another copy or a frame from the server. */
        follower_detach(&client->follower);
    } else if (record->kind == RECORD_FORECAST) {
        follower_foresee(&client->follower, record);
    } else if (record->kind == RECORD_CLOSE) {
        follower_detach(&client->follower);
        client->lacks_frame = false;
        go_on(client);
        forget_session(client);
        session_finish(client->session);
    }
}

void relay_client_follow(RelayClient *client, Mirror *mirror, View view, bool previews, bool steers)
{
    const Session *session = client->session;
    client->previews = previews;
    client->lacks_frame = !mirror->loaded;
    follower_attach(&client->follower, mirror, view, steers);
    if (!session->ended) /* as it has if the copy can't be shown, and the client is then gone */
        go_on(client);
}

RelayClient *relay_clients_find(const RelayClients *clients, uint32_t id)
{
    RelayClient **found = map_find(&clients->by_id, id_key(id).text);
    return found ? *found : NULL;
}

void relay_clients_note_loss(RelayClients *clients)
{
    LIST_FOR_EACH (link, &clients->all) {
        RelayClient *client = CONTAINER_OF(link, RelayClient, link);
        forget_session(client);
        client->cut_short = true;
        go_on(client);
    }
}

void relay_clients_set_stale(RelayClients *clients, bool stale)
{
    LIST_FOR_EACH (link, &clients->all) {
        RelayClient *client = CONTAINER_OF(link, RelayClient, link);
        if (stale || client->state == CLIENT_OPEN) {
            tell_stale(client, stale);
        } else if (client->state == CLIENT_LOST && client->hello) {
            relay_client_open_session(client, CLIENT_RETURNING);
            relay_client_send_request(client, client->hello, strlen(client->hello));
        }
    }
}

static void catch_up(Session *session)
{
    follower_catch_up(&session->client->follower);
    tell_pace(session->client);
}

static void set_cut_off(Session *session, bool cut_off)
{
    (void)cut_off;
    tell_pace(session->client);
}

static void on_retired(Session *session)
{
    RelayClient *client = session->client;
    if (!client)
        return;
    follower_detach(&client->follower);
    tell(client, RECORD_CLOSE, NULL, 0);
    forget_session(client);
    list_remove(&client->clients->all, &client->link);
    buffer_free(&client->held);
    cJSON_Delete(client->reply);
    free(client->hello);
    free(client);
    session->client = NULL;
}

void relay_clients_init(RelayClients *clients, Tunnel *tunnel, Verb *verbs, uint64_t salt)
{
    *clients = (RelayClients){
        {verbs, catch_up, set_cut_off, on_retired}, verbs, tunnel, .by_id = {.salt = salt}};
}

void relay_clients_free(RelayClients *clients)
{
    map_clear(&clients->by_id);
    cJSON_Delete(clients->lists);
    free(clients->verbs);
}
