/* Who is at a connection: saying hello, taking another name, and answering beats. */
#include "proto/validate.h"
#include "server/base/log.h"
#include "server/hub/naming.h"
#include "server/hub/tickets.h"
#include "server/requests/admission.h"
#include "server/requests/codes.h"
#include "server/requests/entering.h"
#include "server/requests/handlers.h"
#include "server/session/beats.h"

#include <stdio.h>

enum { TICKET_SIZE = 27 };

static bool check_protocol(Request *request)
{
    int64_t version;
    request_require(request, "protocol");
    if (!json_to_int(request_field(request, "protocol"), INT64_MIN, INT64_MAX, &version))
        return request_refuse(request, ERROR_BAD_REQUEST, "'protocol' must be a whole number");
    if (version == PROTOCOL_VERSION)
        return true;
    request->fatal = true;
    return request_refuse(request, ERROR_BAD_PROTOCOL, "this server speaks protocol %d only",
                          PROTOCOL_VERSION);
}

/* The old connection may be dead without our knowing, so it is never waited for. Its session
 * forgets the member first, so that its close can't unseat them. */
static void take_over(Member *member)
{
    Session *old = session_of(member);
    if (!old)
        return;
    tickets_unplug(member);
    old->member = NULL;
    old->viewer = NULL;
    session_dismiss(old, "another connection took over with this ticket");
}

static Member *admit_newcomer(Request *request, const Digest *user, const char *name,
                              char ticket[TICKET_SIZE])
{
    secret_text(&request->hub->secrets, ticket, TICKET_SIZE);
    Digest digest = secret_digest(ticket);
    return tickets_issue(request->hub, people_meet(&request->hub->people, user, name), &digest);
}

/* The member that the ticket stands for, or a new one. Both secrets are replaced if unknown. A
 * known `person` overrides the name, which may be from before a rename. */
static Member *identify(Request *request, const char *given_token, const char **name,
                        char token[SECRET_TOKEN_SIZE], char ticket[TICKET_SIZE])
{
    Secrets *secrets = &request->hub->secrets;
    const char *given_ticket = request_text(request, "ticket", "");
    const char *person = request_text(request, "person", "");
    if (request->refused)
        return NULL;
    bool is_known = secret_knows_token(secrets, given_token);
    if (is_known)
        snprintf(token, SECRET_TOKEN_SIZE, "%s", given_token);
    else
        secret_issue_token(secrets, token);
    Digest user = secret_digest(token);
    if (!admission_check_bans(request, &user, !is_known))
        return NULL;
    if (people_make_latest(&request->hub->people, &user, person))
        *name = NULL;
    Digest digest = secret_digest(given_ticket);
    Member *member = tickets_find(request->hub, &user, &digest);
    if (!member)
        return admit_newcomer(request, &user, *name, ticket);
    if (member->room && !entering_await_waking(request, member->room))
        return NULL;
    snprintf(ticket, TICKET_SIZE, "%s", given_ticket);
    take_over(member);
    return member;
}

void handle_hello(Request *request)
{
    Session *session = request->session;
    if (session->member)
        request_refuse(request, ERROR_CONFLICT, "you have said hello already");
    if (request->refused || !check_protocol(request) || !admission_take_address(request) ||
        !admission_check_password(request))
        return;
    const char *name = request_valid_text(request, "name", validate_name);
    bool beats = request_flag(request, "beats") && !session_is_relayed(session);
    bool compresses = request_flag(request, "compress") && !session_is_relayed(session);
    bool bot = request_flag(request, "bot");
    const char *given_token = request_text(request, "token", "");
    if (!codes_redeem(request, &given_token, &name))
        return;
    char token[SECRET_TOKEN_SIZE];
    char ticket[TICKET_SIZE];
    Member *member = identify(request, given_token, &name, token, ticket);
    if (!member)
        return;

    if (name && !person_answers_to(member->person, name))
        naming_rename(request->hub, member->person, name);
    session->member = member;
    session->is_kiosk = request_field(request, "address");
    session->payer.user = member->person->user;
    session->viewer = &member->viewer;
    member->player.bot |= bot;
    session->outlet.compresses = compresses;
    tickets_connect(member, &session->outlet, &session->origin);
    agenda_cancel(&request->hub->agenda, &session->timer);
    log_line("%s connected from %s", member->person->name, session_place(session));
    if (beats)
        beats_start(session);

    json_add_int(request->reply, "protocol", PROTOCOL_VERSION);
    json_add_text(request->reply, "server", ARCADE_VERSION);
    json_add_text(request->reply, "name", member->person->name);
    json_add_text(request->reply, "person", member->person->id);
    cJSON_AddBoolToObject(request->reply, "guest", person_is_guest(member->person));
    json_add_text(request->reply, "token", token);
    json_add_text(request->reply, "ticket", ticket);
    request_report_page(request);
    if (member->room)
        request_report_place(request);
}

/* The reply waits for the leaderboards to have the name, unless the disk is failing. */
void handle_rename(Request *request)
{
    Person *person = request->session->member->person;
    request_require(request, "name");
    const char *name = request_valid_text(request, "name", validate_name);
    if (request->refused || !request_defer_if_needed(request) || !request_allow_creation(request))
        return;
    log_line("%s asks to be called %s", person->name, name);
    naming_rename(request->hub, person, name);
    json_add_text(request->reply, "name", person->name);
    if (journal_trouble(request->hub))
        return;
    naming_save(request->hub);
    request_await_disk(request);
}

void handle_beat(Request *request)
{
    request->silent = true;
    beats_answer(request->session, json_int(request->fields, "n", 0));
}
