#include "server/requests/admission.h"

#include "server/hub/bans.h"
#include "server/session/slices.h"

#define COST_OF_A_GUESS (SECOND / 2)

bool admission_deny(Request *request, const char *cause, const char *message)
{
    request->fatal = true;
    request->cause = cause;
    return request_refuse(request, ERROR_DENIED, "%s", message);
}

static Time *next_guess_of(Request *request)
{
    Hub *hub = request->hub;
    return &hub->next_guess[map_hash(&hub->origins, request->session->origin.text) % GUESS_SLOTS];
}

bool admission_await_guess(Request *request)
{
    Time next_guess = *next_guess_of(request);
    if (next_guess > request->hub->agenda.now)
        request_delay(request, next_guess);
    return next_guess <= request->hub->agenda.now;
}

void admission_note_wrong_guess(Request *request)
{
    *next_guess_of(request) = request->hub->agenda.now + COST_OF_A_GUESS;
}

/* The kiosk, which runs on this machine, knows where its visitor is. Nobody else is believed. */
bool admission_take_address(Request *request)
{
    Session *session = request->session;
    const char *address = request_text(request, "address", NULL);
    Origin origin;
    if (request->refused || !address || session->origin.text[0])
        return !request->refused;
    if (!origin_parse(address, &origin))
        return request_refuse(request, ERROR_BAD_REQUEST, "'address' must be an IP address");
    session->origin = session->payer.origin = origin;
    if (hub_count_origin(request->hub, &origin, 1, 0).connections <=
        request->hub->settings.max_per_address)
        return true;
    request->fatal = true;
    return request_refuse(request, ERROR_FULL, TOO_MANY_AT_ADDRESS);
}

/* After a wrong guess, the next from that origin isn't looked at for a while, on any connection.
 * Right ones wait too: a quick answer to those alone would tell a guesser all that they need. */
bool admission_check_password(Request *request)
{
    Hub *hub = request->hub;
    const char *given = request_text(request, "password", NULL);
    if (request->refused || !hub->settings.password.text[0])
        return !request->refused;
    if (!given)
        return admission_deny(request, "password", "this server needs a password");
    if (request->begun)
        return admission_deny(request, "password", "the password is wrong");

    if (!admission_await_guess(request))
        return false;
    Digest digest = secret_digest_password(given);
    if (digest_equal(&digest, &hub->settings.password))
        return true;
    request->begun = true;
    admission_note_wrong_guess(request);
    return admission_await_guess(request);
}

bool admission_check_bans(Request *request, const Digest *user, bool is_newcomer)
{
    Problem refusal;
    return bans_admit(request->hub, &(Payer){*user, request->session->origin}, is_newcomer,
                      &refusal) ||
           admission_deny(request, "banned", refusal.text);
}
