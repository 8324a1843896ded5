#include "server/session/session.h"

#include "server/rooms/tell.h"
#include "server/session/dispatch.h"

#include <stdlib.h>

#define TIME_TO_HELLO (30 * SECOND)

/* How much one connection gets done before the others have their turn. */
enum { REQUESTS_PER_TURN = 8, BYTES_PER_TURN = 16 * 1024 };

static void transmit(Session *session, const char *bytes, size_t size)
{
    session->hub->bytes_sent += (int64_t)size;
    if (!session->transport->write(session, bytes, size))
        session->backlogged = session->outlet.behind = true;
}

static void on_output(Outlet *outlet, const char *bytes, size_t size)
{
    Session *session = CONTAINER_OF(outlet, Session, outlet);
    if (session->working)
        buffer_add(&session->gathered, bytes, size);
    else if (!session->ended)
        transmit(session, bytes, size);
}

static void transmit_gathered(Session *session)
{
    if (session->gathered.size && !session->ended)
        transmit(session, session->gathered.bytes, session->gathered.size);
    buffer_free(&session->gathered);
}

void session_send(Session *session, cJSON *message)
{
    Buffer line = {0};
    json_finish_line(&line, message);
    on_output(&session->outlet, line.bytes, line.size);
    buffer_free(&line);
}

Session *session_of(const Member *member)
{
    return member->outlet ? CONTAINER_OF(member->outlet, Session, outlet) : NULL;
}

/* Lets go of everything but the session's own memory. */
static void retire(Session *session)
{
    if (session->ended)
        return;
    Hub *hub = session->hub;
    session->ended = true;
    agenda_cancel(&hub->agenda, &session->work);
    agenda_cancel(&hub->agenda, &session->timer);
    list_remove(&hub->sessions, &session->in_hub);
    hub_count_origin(hub, &session->origin, -1, 0);
    if (session->member)
        member_disconnect(session->member);
    session->member = NULL;
}

void session_end(Session *session, const char *reason)
{
    if (session->ended)
        return;
    cJSON *bye = protocol_message("bye");
    json_add_text(bye, "reason", reason);
    session_send(session, bye);
    transmit_gathered(session);
    retire(session);
    session->transport->finish(session);
}

static void refuse_and_end(Session *session, ErrorCode code, const char *reason)
{
    session_send(session, request_error(code, reason));
    session_end(session, reason);
}

/* Begins the next request. False if no whole one has arrived. */
static bool begin_request(Session *session)
{
    Line line;
    LineStatus status = lines_next(&session->lines, &line);
    if (status == LINE_TOO_LONG)
        refuse_and_end(session, ERROR_LIMIT, "a line can be at most 4096 bytes long");
    if (status == LINE_READY)
        session->request = dispatch_begin(session, line);
    return status == LINE_READY;
}

static bool may_continue(const Session *session)
{
    return !session->ended && !session->backlogged &&
           !(session->request && session->request->state == REQUEST_WAITING);
}

/* Nothing more is read until every request in hand is answered and every answer has gone. So a
 * connection that asks too much, or doesn't listen, is slowed by TCP itself and costs no memory. */
static void take_turn(Session *session, bool as_chore)
{
    bool idle = false;
    session->working = true;
    for (int done = 0; done < REQUESTS_PER_TURN && may_continue(session); done++) {
        idle = !session->request && !begin_request(session);
        if (idle || !dispatch_continue(session->request, as_chore))
            break;
        bool heavy = session->request->as_chore;
        request_free(session->request);
        session->request = NULL;
        if (heavy || session->gathered.size >= BYTES_PER_TURN)
            break;
    }
    session->working = false;
    transmit_gathered(session);
    if (session->ended)
        return;
    if (!idle && may_continue(session))
        agenda_soon(&session->hub->agenda, &session->work);
    if (session->paused == idle) {
        session->paused = !idle;
        session->transport->pause_reading(session, session->paused);
    }
}

static void on_work(Task *task)
{
    take_turn(CONTAINER_OF(task, Session, work), true);
}

void session_receive(Session *session, const char *bytes, size_t size)
{
    if (session->ended)
        return;
    lines_feed(&session->lines, bytes, size);
    if (!session->paused)
        take_turn(session, false);
}

void session_review_pace(Session *session)
{
    bool was_behind = session->outlet.behind;
    session->outlet.behind = session->backlogged || session->beats.overdue;
    if (was_behind && !session->outlet.behind && session->member)
        tell_catch_up(session->member);
}

void session_drained(Session *session)
{
    if (session->ended)
        return;
    session->backlogged = false;
    /* Requests go first, or a reader that can't keep up with frames would never be heard. */
    if (session->paused)
        take_turn(session, false);
    session_review_pace(session);
}

static void on_no_hello(Task *task)
{
    session_end(CONTAINER_OF(task, Session, timer), "no hello within 30 seconds");
}

void session_open(Session *session, Hub *hub, const Transport *transport, const Origin *origin)
{
    *session = (Session){
        .hub = hub,
        .transport = transport,
        .origin = *origin,
        .outlet = {.write = on_output},
        .lines = {.limit = MAX_REQUEST_BYTES},
        .work = {.run = on_work},
        .timer = {.run = on_no_hello},
    };
    list_append(&hub->sessions, &session->in_hub);
    agenda_at(&hub->agenda, &session->timer, hub->agenda.now + TIME_TO_HELLO);
    if (hub_count_origin(hub, origin, 1, 0).connections > MAX_PER_ORIGIN)
        refuse_and_end(session, ERROR_FULL, "there are too many connections from your address");
    else if (hub->sessions.count > hub->settings.max_clients)
        refuse_and_end(session, ERROR_FULL, "the server is full");
}

void session_closed(Session *session)
{
    retire(session);
    if (session->request)
        request_free(session->request);
    lines_free(&session->lines);
    free(session->windows);
}
