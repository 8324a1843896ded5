#include "server/session/dispatch.h"

#include "server/rooms/absence.h"
#include "server/rooms/rights.h"

#include <string.h>

enum {
    REQUESTS_PER_SECOND = 200,
    REQUEST_BURST = 400,
    /* Going past the rate by more than this is a flood. */
    EXCESS_PER_SECOND = 100,
    EXCESS_BURST = 2000,
};

static void find_verb(Request *request)
{
    request_require(request, "type");
    const char *type = request_text(request, "type", "");
    for (const Verb *verb = request->session->service->verbs; verb->type && !request->verb; verb++)
        if (strcmp(verb->type, type) == 0)
            request->verb = verb;
    if (!request->verb)
        request_refuse(request, ERROR_UNKNOWN_TYPE, "there is no request '%.40s'", type);
}

/* Nothing in lockstep is urgent, and a bot there has no reason to pace itself. */
static bool slow_down(Request *request)
{
    Session *session = request->session;
    const Member *member = session->member;
    if (!request->verb || request->verb->needs != NEEDS_ROOM || !member || !member->room ||
        member->room->settings.clock != CLOCK_LOCKSTEP)
        return false;
    Time later = request->hub->agenda.now + SECOND / REQUESTS_PER_SECOND;
    rate_take(&session->requests, later, REQUESTS_PER_SECOND, REQUEST_BURST);
    request_delay(request, later);
    request->slowed = true;
    return true;
}

static void charge(Request *request)
{
    Session *session = request->session;
    Time now = request->hub->agenda.now;
    if (rate_take(&session->requests, now, REQUESTS_PER_SECOND, REQUEST_BURST) ||
        slow_down(request))
        return;
    request->fatal = !rate_take(&session->refusals, now, EXCESS_PER_SECOND, EXCESS_BURST);
    const Verb *verb = request->verb;
    if (request->fatal || !verb || !verb->always_counts || !verb->always_counts(request)) {
        request->refused = false;
        request_refuse(request, ERROR_LIMIT, "at most %d requests a second", REQUESTS_PER_SECOND);
    }
}

Request *dispatch_begin(Session *session, Line line)
{
    Request *request = request_new(session, line);
    find_verb(request);
    const Verb *verb = request->verb;
    Member *member = session->member;
    if (verb && verb->needs >= NEEDS_ROOM && !verb->automatic && member && member->room)
        absence_note_activity(member);
    if (session->hub->settings.rate_limits && !(verb && verb->is_free && verb->is_free(request)))
        charge(request);
    return request;
}

void dispatch_instead(Request *request, cJSON *fields)
{
    cJSON_Delete(request->fields);
    request->fields = fields;
    request->verb = NULL;
    request->state = REQUEST_AGAIN;
    find_verb(request);
}

static bool deny(Request *request, unsigned right)
{
    const Room *room = request->session->member->room;
    const Member *starter = room->cup ? room->owner : rights_sole_starter(room);
    if (right == RIGHT_REWIND && room->cup)
        return request_refuse(request, ERROR_DENIED, "nobody may rewind a cup");
    if (right == RIGHT_STEER)
        return request_refuse(request, ERROR_DENIED,
                              "you are watching; join with role 'play' to play");
    if (right == RIGHT_START)
        return request_refuse(request, ERROR_DENIED, "only %s may start",
                              starter ? starter->person->name : "a player");
    return request_refuse(request, ERROR_DENIED, "only the room's owner may %s",
                          request->verb->type);
}

/* Asked before every call of a handler, since the world moves on between them; but not
 * once the store has done its part, which can't be taken back. */
static bool needs_are_met(Request *request)
{
    const Verb *verb = request->verb;
    const Member *member = request->session->member;
    Needs needs = verb->needs;
    if (needs == NEEDS_NOTHING)
        return true;
    if (!request->session->viewer)
        return request_refuse(request, ERROR_HELLO_FIRST,
                              "begin with {\"type\":\"hello\",\"protocol\":%d}", PROTOCOL_VERSION);
    if (needs >= NEEDS_ROOM && !member->room)
        return request_refuse(request, ERROR_CONFLICT, "you are in no room");
    if (verb->right && !(rights_of(member) & verb->right))
        return deny(request, verb->right);
    if (verb->right & ~RIGHT_MODERATE)
        member->room->mover = request->session->payer;
    Problem question;
    if (!verb->is_harmless || !member->room || !request_flag(request, "careful") ||
        verb->is_harmless(request, &question))
        return !request->refused;
    return request_ask_first(request, &question);
}

/* Nobody is called for what they have done themselves. */
static void set_actor(Hub *hub, const Member *member)
{
    hub->context.tables.actor = member ? &member->player : NULL;
}

static bool go_on(Request *request, bool as_chore)
{
    if (request->state == REQUEST_AGAIN && !as_chore)
        return false;
    /* Only a request that asked for another slice is heavy, and counts as this one's chore. */
    request->as_chore = request->state == REQUEST_AGAIN;
    request->state = REQUEST_DONE;
    const Job *job = request->job;
    if (job && job->failed && job->work)
        request_refuse(request, ERROR_STORAGE, "%s", job->problem.text);
    if (!request->refused && job && request->then)
        request->then(request);
    else if (!request->refused && !job && needs_are_met(request))
        request->verb->handle(request);
    if (request->state != REQUEST_DONE && !request->refused)
        return false;
    request_answer(request);
    return true;
}

bool dispatch_continue(Request *request, bool as_chore)
{
    set_actor(request->hub, request->session->member);
    bool is_done = go_on(request, as_chore);
    set_actor(request->hub, NULL);
    return is_done;
}

bool dispatch_overtake(Request *request)
{
    if (request->refused || request->id || request->slowed || !request->verb->may_overtake)
        return false;
    set_actor(request->hub, request->session->member);
    if (needs_are_met(request))
        request->verb->handle(request);
    set_actor(request->hub, NULL);
    return !request->refused && request->state == REQUEST_DONE;
}
