#include "server/session/session.h"

#include "server/base/log.h"
#include "server/rooms/events.h"
#include "server/rooms/pending_event.h"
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

void session_send_with_frames(Session *session, cJSON *message)
{
    session->working = true;
    if (!session->outlet.behind)
        viewer_flush(&session->member->viewer);
    session_send(session, message);
    session->working = false;
    transmit_gathered(session);
}

const char *session_place(const Session *session)
{
    return session->origin.text[0] ? session->origin.text : "this machine";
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
    if (session->request) {
        job_abandon(session->request->job);
        session->request->job = NULL;
    }
    list_remove(&hub->sessions, &session->in_hub);
    hub_count_origin(hub, &session->origin, -1, 0);
    if (session->member) {
        log_line("%s disconnected", session->member->name);
        member_disconnect(session->member);
    }
    session->member = NULL;
}

static void finish(Session *session)
{
    transmit_gathered(session);
    retire(session);
    session->transport->finish(session);
}

static void say_goodbye(Session *session, const char *reason, bool final)
{
    if (session->ended)
        return;
    if (session->member)
        pending_event_deliver(session->member);
    cJSON *bye = protocol_message("bye");
    json_add_text(bye, "reason", reason);
    if (final)
        cJSON_AddTrueToObject(bye, "final");
    session_send(session, bye);
    finish(session);
}

void session_end(Session *session, const char *reason)
{
    say_goodbye(session, reason, false);
}

void session_dismiss(Session *session, const char *reason)
{
    say_goodbye(session, reason, true);
}

void session_refuse(Session *session, ErrorCode code, const char *reason)
{
    log_line("refused %s: %s", session_place(session), reason);
    session_send(session, request_error(code, reason));
    session_end(session, reason);
}

/* NULL if no whole one has arrived. */
static Request *read_request(Session *session)
{
    Line line;
    LineStatus status = lines_next(&session->lines, &line);
    if (status == LINE_TOO_LONG)
        session_refuse(session, ERROR_LIMIT, "a line can be at most 4096 bytes long");
    return status == LINE_READY ? dispatch_begin(session, line) : NULL;
}

typedef enum {
    TURN_GOES_ON,
    TURN_YIELDS,  /* there is more to do, after the others */
    TURN_BLOCKED, /* until the reader or the disk has caught up */
    TURN_IDLE,    /* until more arrives */
} Turn;

/* Playing never waits for the disk, so keys and beats go past a request that does. */
static Turn overtake(Session *session)
{
    if (session->next || !session->member)
        return TURN_BLOCKED;
    Request *request = read_request(session);
    if (!request)
        return TURN_IDLE;
    if (dispatch_overtake(request))
        request_free(request);
    else
        session->next = request;
    return TURN_GOES_ON;
}

static Turn advance(Session *session, bool as_chore)
{
    if (session->ended || session->backlogged)
        return TURN_BLOCKED;
    if (request_is_waiting(session->request))
        return overtake(session);
    if (!session->request) {
        session->request = session->next ? session->next : read_request(session);
        session->next = NULL;
    }
    if (!session->request)
        return TURN_IDLE;
    if (!dispatch_continue(session->request, as_chore))
        return request_is_waiting(session->request) ? TURN_GOES_ON : TURN_YIELDS;
    bool heavy = session->request->as_chore || session->gathered.size >= BYTES_PER_TURN;
    request_free(session->request);
    session->request = NULL;
    return heavy ? TURN_YIELDS : TURN_GOES_ON;
}

/* Nothing more is read until every request in hand is answered and every answer has gone. So a
 * connection that asks too much, or doesn't listen, is slowed by TCP itself and costs no memory. */
static void take_turn(Session *session, bool as_chore)
{
    Turn turn = TURN_GOES_ON;
    session->working = true;
    for (int done = 0; done < REQUESTS_PER_TURN && turn == TURN_GOES_ON; done++)
        turn = advance(session, as_chore);
    session->working = false;
    transmit_gathered(session);
    if (session->ended)
        return;
    Agenda *agenda = &session->hub->agenda;
    if (turn == TURN_GOES_ON || turn == TURN_YIELDS)
        agenda_soon(agenda, &session->work);
    else if (session->request && session->request->not_before > agenda->now)
        agenda_at(agenda, &session->work, session->request->not_before);
    if (session->hung_up && turn == TURN_IDLE && !session->request) {
        finish(session);
    } else if (!session->hung_up && session->paused != (turn != TURN_IDLE)) {
        session->paused = !session->paused;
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

void session_hang_up(Session *session)
{
    session->hung_up = session->paused = true;
    take_turn(session, false);
}

void session_review_pace(Session *session)
{
    bool was_behind = session->outlet.behind;
    session->outlet.behind = session->backlogged || session->beats.overdue;
    if (was_behind && !session->outlet.behind && session->member)
        events_catch_up(session->member);
}

void session_drained(Session *session)
{
    if (session->ended)
        return;
    session->backlogged = false;
    /* Requests go first, or a reader that can't keep up with frames would never be heard. */
    if (session->paused || session->request)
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
        .timer = {.run = on_no_hello, .low_priority = true},
    };
    list_append(&hub->sessions, &session->in_hub);
    agenda_at(&hub->agenda, &session->timer, hub->agenda.now + TIME_TO_HELLO);
    if (hub_count_origin(hub, origin, 1, 0).connections > MAX_PER_ORIGIN)
        session_refuse(session, ERROR_FULL, "there are too many connections from your address");
    else if (hub->sessions.count > hub->settings.max_clients)
        session_refuse(session, ERROR_FULL, "the server is full");
}

void session_closed(Session *session)
{
    retire(session);
    request_free(session->request);
    request_free(session->next);
    lines_free(&session->lines);
    free(session->windows);
}
