#include "server/session/session.h"

#include "common/utf8.h"
#include "server/base/log.h"
#include "server/rooms/events.h"
#include "server/session/request.h"

static void transmit(Session *session, const char *bytes, size_t size)
{
    session->hub->bytes_sent += (int64_t)size;
    if (!session->transport->write(session, bytes, size))
        session->backlogged = session->outlet.behind = true;
}

/* A tunnel gathers by itself, and must have a line before the update of a copy that follows it. */
void session_write(Outlet *outlet, const char *bytes, size_t size)
{
    Session *session = CONTAINER_OF(outlet, Session, outlet);
    if (session->working && !session_is_relayed(session))
        buffer_add(&session->gathered, bytes, size);
    else if (!session->ended)
        transmit(session, bytes, size);
}

void session_flush(Session *session)
{
    if (session->gathered.size && !session->ended)
        transmit(session, session->gathered.bytes, session->gathered.size);
    buffer_free(&session->gathered);
}

void session_charge_reply(Session *session, size_t size)
{
    if (!session->unread)
        session->unread = accounts_open(session->hub, &session->payer, NULL);
    session->unread->meter.bytes += (int64_t)size;
}

void session_settle_replies(Session *session)
{
    if (session->unread)
        session->unread->meter.bytes = 0;
    accounts_close(session->hub, session->unread);
    session->unread = NULL;
}

void session_send(Session *session, cJSON *message)
{
    Buffer line = {0};
    json_finish_line(&line, message);
    session_write(&session->outlet, line.bytes, line.size);
    buffer_free(&line);
}

void session_send_with_frames(Session *session, cJSON *message)
{
    session->working = true;
    viewer_flush(session->viewer);
    session_send(session, message);
    session->working = false;
    session_flush(session);
}

const char *session_place(const Session *session)
{
    return session->origin.text[0] ? session->origin.text : "this machine";
}

Session *session_of(const Member *member)
{
    return member->viewer.outlet ? CONTAINER_OF(member->viewer.outlet, Session, outlet) : NULL;
}

void session_retire(Session *session)
{
    if (session->ended)
        return;
    Hub *hub = session->hub;
    session->ended = true;
    agenda_cancel(&hub->agenda, &session->work);
    agenda_cancel(&hub->agenda, &session->timer);
    waiter_cancel(&session->waiter);
    if (session->request) {
        job_abandon(session->request->job);
        session->request->job = NULL;
    }
    job_abandon(session->unfinished);
    session->unfinished = NULL;
    list_remove(&hub->sessions, &session->in_hub);
    hub->relayed -= session_is_relayed(session);
    hub_count_origin(hub, &session->origin, -1, 0);
    session->service->retired(session);
    session->member = NULL;
    session->viewer = NULL;
}

void session_finish(Session *session)
{
    session_flush(session);
    session_retire(session);
    session->transport->finish(session);
}

static void say_goodbye(Session *session, const char *reason, bool final)
{
    if (session->ended)
        return;
    if (session->member)
        events_deliver_post(session->member);
    cJSON *bye = protocol_message("bye");
    json_add_text(bye, "reason", reason);
    if (final)
        cJSON_AddTrueToObject(bye, "final");
    session_send(session, bye);
    session_finish(session);
}

void session_end(Session *session, const char *reason)
{
    say_goodbye(session, reason, false);
}

void session_dismiss(Session *session, const char *reason)
{
    say_goodbye(session, reason, true);
}

cJSON *session_error(ErrorCode code, const char *message)
{
    /* Messages quote what the peer sent, perhaps cut in the middle of a character. */
    Buffer printable = {0};
    utf8_add_escaped(&printable, message);
    cJSON *error = protocol_message("error");
    json_add_text(error, "code", error_names[code]);
    json_add_text(error, "message", buffer_text(&printable));
    buffer_free(&printable);
    return error;
}

void session_refuse(Session *session, ErrorCode code, const char *reason)
{
    log_line("refused %s: %s", session_place(session), reason);
    session->hub->refusals[code]++;
    session_send(session, session_error(code, reason));
    session_end(session, reason);
}

bool session_is_relayed(const Session *session)
{
    return session->outlet.remote;
}

void session_review_pace(Session *session)
{
    bool was_behind = session->outlet.behind;
    session->outlet.behind = session->backlogged || session->beats.overdue;
    if (was_behind && !session->outlet.behind && session->viewer)
        session->service->catch_up(session);
}
