/* Who may say hello. Each is false if the request is refused, or must wait. */
#pragma once

#include "server/session/request.h"

bool admission_check_password(Request *request);
bool admission_check_bans(Request *request, const Digest *user, bool is_newcomer);

/* Has limits and bans apply to the `address` of someone whom this machine speaks for. */
bool admission_take_address(Request *request);
/* Before a guess at some secret: sits out any wait that a wrong one from there has earned. */
bool admission_await_guess(Request *request);
void admission_note_wrong_guess(Request *request);
/* Refuses for good, with a `cause` for programs. Returns false. */
bool admission_deny(Request *request, const char *cause, const char *message);
