/* Saying hello with a code in place of a token. */
#pragma once

#include "server/session/request.h"

/* Replaces `*token` with what the request's `code` stands for. A NULL `*name` becomes the one that
 * the code was made under, if no later one is remembered. Both last as long as the request. False
 * if the request is refused, or must wait. */
bool codes_redeem(Request *request, const char **token, const char **name);
