/* Saying hello with a code in place of a token. */
#pragma once

#include "server/session/request.h"

/* Replaces `*token`, and `*name` if that is NULL, with what the request's `code` stands for. They
 * last as long as the request. False if the request is refused, or must wait. */
bool codes_redeem(Request *request, const char **token, const char **name);
