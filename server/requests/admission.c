#include "server/requests/admission.h"

#include "server/hub/bans.h"

#define COST_OF_A_GUESS (SECOND / 2)

static bool deny(Request *request, const char *cause, const char *message)
{
    request->fatal = true;
    request->cause = cause;
    return request_refuse(request, ERROR_DENIED, "%s", message);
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
        return deny(request, "password", "this server needs a password");
    if (request->begun)
        return deny(request, "password", "the password is wrong");

    uint64_t slot = table_hash(&hub->origins, request->session->origin.text) % GUESS_SLOTS;
    Time *next_guess = &hub->next_guess[slot];
    if (*next_guess <= hub->agenda.now) {
        Digest digest = secret_digest_password(given);
        if (digest_equal(&digest, &hub->settings.password))
            return true;
        request->begun = true;
        *next_guess = hub->agenda.now + COST_OF_A_GUESS;
    }
    request_delay(request, *next_guess);
    return false;
}

bool admission_check_bans(Request *request, const Digest *person)
{
    return !bans_apply(request->hub, person, &request->session->origin) ||
           deny(request, "banned", BANNED);
}
