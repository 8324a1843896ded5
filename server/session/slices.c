#include "server/session/slices.h"

#include "server/session/dispatch.h"

#include <stdlib.h>

/* How much one connection gets done before the others have their turn. */
enum { REQUESTS_PER_SLICE = 8, BYTES_PER_SLICE = 16 * 1024 };

/* NULL if no whole one has arrived. */
static Request *read_request(Session *session)
{
    Line line;
    LineStatus status = lines_next(&session->lines, &line);
    if (status == LINE_TOO_LONG)
        session_refuse(session, ERROR_LIMIT, "a line can be at most 4096 bytes long");

    if (status != LINE_READY)
        return NULL;
    /* Only this tells that a relay has delivered a reply: it passes nothing on until it has. */
    if (session_is_relayed(session))
        session_settle_replies(session);
    return dispatch_begin(session, line);
}

typedef enum {
    SLICE_GOES_ON,
    SLICE_YIELDS,  /* there is more to do, after the others */
    SLICE_BLOCKED, /* until the reader or the disk has caught up */
    SLICE_IDLE,    /* until more arrives */
} Slice;

static void finish_request(Session *session, Request *request)
{
    request_free(request);
    if (session->transport->answered && !session->ended)
        session->transport->answered(session);
}

/* Playing never waits for the disk, so keys and beats go past a request that does. */
static Slice overtake(Session *session)
{
    if (session->next || !session->viewer || session->request->slowed)
        return SLICE_BLOCKED;
    Request *request = read_request(session);
    if (!request)
        return SLICE_IDLE;
    if (dispatch_overtake(request))
        finish_request(session, request);
    else
        session->next = request;
    return SLICE_GOES_ON;
}

static Slice advance(Session *session, bool as_chore)
{
    if (session->ended || session->backlogged)
        return SLICE_BLOCKED;
    if (session->request && request_is_waiting(session->request))
        return overtake(session);
    if (!session->request) {
        session->request = session->next ? session->next : read_request(session);
        session->next = NULL;
    }
    if (!session->request)
        return SLICE_IDLE;
    if (request_is_waiting(session->request))
        return SLICE_BLOCKED;
    if (!dispatch_continue(session->request, as_chore))
        return request_is_waiting(session->request) ? SLICE_GOES_ON : SLICE_YIELDS;
    bool heavy = session->request->as_chore || session->gathered.size >= BYTES_PER_SLICE;
    finish_request(session, session->request);
    session->request = NULL;
    return heavy ? SLICE_YIELDS : SLICE_GOES_ON;
}

/* Nothing more is read until every request in hand is answered and every answer has gone. So a
 * connection that asks too much, or doesn't listen, is slowed by TCP itself and costs no memory. */
static void run_slice(Session *session, bool as_chore)
{
    Slice slice = SLICE_GOES_ON;
    session->working = true;
    for (int done = 0; done < REQUESTS_PER_SLICE && slice == SLICE_GOES_ON; done++)
        slice = advance(session, as_chore);
    session->working = false;
    session_flush(session);
    if (session->ended)
        return;
    if (!session->backlogged && !session_is_relayed(session))
        session_settle_replies(session);
    Agenda *agenda = &session->hub->agenda;
    if (slice == SLICE_GOES_ON || slice == SLICE_YIELDS)
        agenda_soon(agenda, &session->work);
    else if (session->request && session->request->not_before > agenda->now)
        agenda_at(agenda, &session->work, session->request->not_before);
    if (session->hung_up && slice == SLICE_IDLE && !session->request) {
        session_finish(session);
    } else if (!session->hung_up && session->paused != (slice != SLICE_IDLE)) {
        session->paused = !session->paused;
        session->transport->pause_reading(session, session->paused);
    }
}

static void on_work(Task *task)
{
    run_slice(CONTAINER_OF(task, Session, work), true);
}

void session_receive(Session *session, const char *bytes, size_t size)
{
    if (session->ended)
        return;
    lines_feed(&session->lines, bytes, size);
    if (!session->paused)
        run_slice(session, false);
}

void session_hang_up(Session *session)
{
    session->hung_up = session->paused = true;
    run_slice(session, false);
}

void session_drained(Session *session)
{
    if (session->ended)
        return;
    session->backlogged = false;
    session_settle_replies(session);
    /* Requests go first, or a reader that can't keep up with frames would never be heard. */
    if (session->paused || session->request)
        run_slice(session, false);
    session_review_pace(session);
}

static void on_no_hello(Task *task)
{
    session_end(CONTAINER_OF(task, Session, timer), "no hello within 30 seconds");
}

const char *session_why_no_place(Hub *hub, const Origin *origin, bool relayed)
{
    if (hub_count_origin(hub, origin, 0, 0).connections >= hub->settings.max_per_address)
        return TOO_MANY_AT_ADDRESS;
    bool full = relayed ? hub->relayed >= hub->settings.max_relayed
                        : hub->sessions.count - hub->relayed >= hub->settings.max_clients;
    return full ? "the server is full" : NULL;
}

void session_open(Session *session, Hub *hub, const Transport *transport, const Service *service,
                  const Origin *origin)
{
    *session = (Session){
        .hub = hub,
        .transport = transport,
        .service = service,
        .origin = *origin,
        .payer.origin = *origin,
        .outlet = {.write = session_write, .remote = transport->remote},
        .lines = {.limit = MAX_REQUEST_BYTES},
        .work = {.run = on_work, .payer = &session->payer},
        .timer = {.run = on_no_hello, .priority = PRIORITY_CHORE},
    };
    const char *refusal = session_why_no_place(hub, origin, transport->remote);
    list_append(&hub->sessions, &session->in_hub);
    agenda_at(&hub->agenda, &session->timer, hub->agenda.now + TIME_TO_HELLO);
    hub_count_origin(hub, origin, 1, 0);
    hub->relayed += session_is_relayed(session);
    if (refusal)
        session_refuse(session, ERROR_FULL, refusal);
}

void session_closed(Session *session)
{
    session_retire(session);
    session_settle_replies(session);
    request_free(session->request);
    request_free(session->next);
    lines_free(&session->lines);
    free(session->windows);
}
