#include "server/relay/guest.h"

#include <stdlib.h>
#include <string.h>

static void tell(const Guest *guest, RecordKind kind, const void *bytes, size_t size)
{
    if (guest->state != GUEST_LOST)
        tunnel_send(guest->guests->tunnel, kind, guest->id, bytes, size);
}

static void tell_number(const Guest *guest, RecordKind kind, uint32_t number)
{
    if (guest->state != GUEST_LOST)
        tunnel_send_numbers(guest->guests->tunnel, kind, guest->id, &number, 1);
}

void guest_send_request(Guest *guest, const char *line, size_t size)
{
    guest->unanswered++;
    tell(guest, RECORD_REQUEST, line, size);
}

void guest_report_review(const Guest *guest)
{
    const Follower *follower = &guest->follower;
    tell_number(guest, RECORD_REVIEW, follower->review ? follower_tick(follower) + 1U : 0);
}

/* A backlog is the server's business only while the frames come from there. */
static void tell_pace(Guest *guest)
{
    const Session *session = guest->session;
    uint32_t pace = (session->backlogged && !guest->follower.mirror ? PACE_BACKLOGGED : 0U) |
                    (session->beats.overdue ? PACE_OVERDUE : 0U);
    if (pace != guest->pace)
        tell_number(guest, RECORD_PACE, pace);
    guest->pace = pace;
}

static void tell_stale(Guest *guest, bool stale)
{
    if (guest->stale == stale || !guest->session->member)
        return;
    guest->stale = stale;
    cJSON *event = protocol_message("stale");
    cJSON_AddBoolToObject(event, "stale", stale);
    session_send(guest->session, event);
}

void guest_open_session(Guest *guest, GuestState state)
{
    Guests *guests = guest->guests;
    const char *origin = guest->session->origin.text;
    guest->id = ++guests->last_id;
    guest->state = state;
    guest->pace = 0;
    *(Guest **)table_ensure(&guests->by_id, id_key(guest->id).text, sizeof(Guest *)) = guest;
    tell(guest, RECORD_OPEN, origin, strlen(origin));
}

static void forget_session(Guest *guest)
{
    if (guest->state != GUEST_LOST)
        table_remove(&guest->guests->by_id, id_key(guest->id).text);
    guest->state = GUEST_LOST;
    guest->unanswered = 0;
}

/* Passes on what was held, and lets the request under way see how it stands. */
static void go_on(Guest *guest)
{
    Session *session = guest->session;
    if (follower_waits(&guest->follower) || session->ended)
        return;
    if (guest->held.size) {
        follower_catch_up(&guest->follower);
        session_write(&session->outlet, guest->held.bytes, guest->held.size);
        buffer_free(&guest->held);
    }
    tell_pace(guest);
    if (guest->unanswered == 0 && session->request && session->request->not_before == NEVER)
        request_wake(session->request);
}

static void on_shown(Follower *follower)
{
    go_on(CONTAINER_OF(follower, Guest, follower));
}

static void on_returned(Follower *follower)
{
    guest_report_review(CONTAINER_OF(follower, Guest, follower));
}

static void on_failed(Follower *follower, const char *why)
{
    session_dismiss(CONTAINER_OF(follower, Guest, follower)->session, why);
}

Guest *guest_of(Session *session)
{
    static const FollowerEvents events = {on_shown, on_returned, on_failed};
    if (session->guest)
        return session->guest;
    Guest *guest = session->guest = must_alloc(sizeof *guest);
    guest->guests = CONTAINER_OF(session->service, Guests, service);
    guest->session = session;
    guest->follower = (Follower){&events, &guest->member.viewer, .outlet = &session->outlet};
    list_append(&guest->guests->all, &guest->link);
    return guest;
}

void guest_keep_hello(Guest *guest, const cJSON *asked, const cJSON *reply)
{
    static const char *const from_request[] = {"protocol", "password", "bot", "keep", "address"};
    static const char *const from_reply[] = {"name", "token", "ticket"};
    cJSON *hello = protocol_message("hello");
    for (int i = 0; i < COUNT_OF(from_request); i++)
        cJSON_AddItemToObject(hello, from_request[i],
                              cJSON_Duplicate(json_get(asked, from_request[i]), false));
    for (int i = 0; i < COUNT_OF(from_reply); i++)
        json_add_text(hello, from_reply[i], json_text(reply, from_reply[i], NULL));
    free(guest->hello);
    guest->hello = cJSON_PrintUnformatted(hello);
    cJSON_Delete(hello);
}

static bool is_of_type(const char *line, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(line, start, strlen(start)) == 0;
}

/* Returns whether the line is a reply that the client mustn't get as it is. */
static bool intercept(Guest *guest, const char *line, size_t size)
{
    bool is_own = guest->state != GUEST_OPEN;
    bool is_ok = is_of_type(line, size, "{\"type\":\"ok\"");
    if (is_ok && (is_own || guest->keeps_reply)) {
        cJSON_Delete(guest->reply);
        guest->reply = json_parse(line, size, MAX_JSON_DEPTH, &(JsonError){0});
        return true;
    }
    if (is_of_type(line, size, "{\"type\":\"left\""))
        guest->in_room = false;
    /* An error without an id may be that of a key, which nothing waits for. */
    const Request *request = guest->session->request;
    bool is_error = is_of_type(line, size, "{\"type\":\"error\"");
    bool has_id = is_error && memmem(line, size, ",\"id\":", strlen(",\"id\":"));
    guest->replied |= !is_own && (is_ok || has_id || (is_error && request && !request->id));
    return is_own && is_error;
}

static void take_output(Guest *guest, const Record *record)
{
    for (const char *line = record->bytes, *end = line + record->size; line < end;) {
        const char *newline = memchr(line, '\n', end - line);
        size_t size = (newline ? newline + 1 : end) - line;
        if (!intercept(guest, line, size))
            buffer_add(&guest->held, line, size);
        line += size;
    }
    go_on(guest);
}

static void rejoin(Guest *guest)
{
    cJSON *request = protocol_message(guest->previews ? "preview" : "join");
    json_add_text(request, "room", guest->follower.mirror->room);
    json_add_text(request, "view", view_names[guest->follower.view]);
    Buffer line = {0};
    json_finish_line(&line, request);
    guest_send_request(guest, line.bytes, line.size - 1);
    buffer_free(&line);
    guest->state = GUEST_REJOINING;
}

/* A ticket brings back a player or an owner. A watcher has to join again. */
static void take_own_answer(Guest *guest, bool in_room)
{
    const Mirror *mirror = guest->follower.mirror;
    bool has_old_copy = mirror && mirror->abandoned;
    if (guest->state == GUEST_RETURNING && guest->reply) {
        cJSON *asked = cJSON_Parse(guest->hello);
        guest_keep_hello(guest, asked, guest->reply);
        cJSON_Delete(asked);
    }
    cJSON_Delete(guest->reply);
    guest->reply = NULL;
    if (guest->state == GUEST_RETURNING && !in_room && has_old_copy) {
        rejoin(guest);
        return;
    }
    guest->state = GUEST_OPEN;
    if (has_old_copy)
        follower_detach(&guest->follower);
    if (!in_room && (guest->in_room || has_old_copy))
        buffer_add_text(&guest->held, "{\"type\":\"left\",\"reason\":\"the room has closed\"}\n");
    tell_stale(guest, false);
}

static void take_answer(Guest *guest, bool in_room)
{
    guest->unanswered -= guest->unanswered > 0;
    if (guest->state != GUEST_OPEN)
        take_own_answer(guest, in_room);
    guest->in_room = in_room;
    go_on(guest);
}

void guest_take(Guest *guest, Record *record)
{
    if (record->kind == RECORD_OUTPUT) {
        take_output(guest, record);
    } else if (record->kind == RECORD_ANSWERED) {
        take_answer(guest, record_take_number(record));
    } else if (record->kind == RECORD_UNFOLLOW || record->kind == RECORD_CLOSE) {
        follower_detach(&guest->follower);
        go_on(guest);
    }
    if (record->kind == RECORD_CLOSE) {
        forget_session(guest);
        session_finish(guest->session);
    }
}

void guest_follow(Guest *guest, Mirror *mirror, View view, bool previews)
{
    guest->previews = previews;
    follower_attach(&guest->follower, mirror, view);
}

Guest *guests_find(const Guests *guests, uint32_t id)
{
    Guest **found = table_find(&guests->by_id, id_key(id).text);
    return found ? *found : NULL;
}

void guests_note_loss(Guests *guests)
{
    LIST_FOR_EACH (link, &guests->all) {
        Guest *guest = CONTAINER_OF(link, Guest, link);
        forget_session(guest);
        guest->cut_short = true;
        go_on(guest);
    }
}

void guests_set_stale(Guests *guests, bool stale)
{
    LIST_FOR_EACH (link, &guests->all) {
        Guest *guest = CONTAINER_OF(link, Guest, link);
        if (stale || guest->state == GUEST_OPEN) {
            tell_stale(guest, stale);
        } else if (guest->state == GUEST_LOST && guest->hello) {
            guest_open_session(guest, GUEST_RETURNING);
            guest_send_request(guest, guest->hello, strlen(guest->hello));
        }
    }
}

static void catch_up(Session *session)
{
    follower_catch_up(&session->guest->follower);
    tell_pace(session->guest);
}

static void set_cut_off(Session *session, bool cut_off)
{
    (void)cut_off;
    tell_pace(session->guest);
}

static void on_retired(Session *session)
{
    Guest *guest = session->guest;
    if (!guest)
        return;
    follower_detach(&guest->follower);
    tell(guest, RECORD_CLOSE, NULL, 0);
    forget_session(guest);
    list_remove(&guest->guests->all, &guest->link);
    buffer_free(&guest->held);
    cJSON_Delete(guest->reply);
    free(guest->hello);
    free(guest);
    session->guest = NULL;
}

void guests_init(Guests *guests, Tunnel *tunnel, Verb *verbs, uint64_t salt)
{
    *guests = (Guests){
        {verbs, catch_up, set_cut_off, on_retired}, verbs, tunnel, .by_id = {.salt = salt}};
}

void guests_free(Guests *guests)
{
    table_clear(&guests->by_id);
    cJSON_Delete(guests->lists);
    free(guests->verbs);
}
