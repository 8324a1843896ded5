/* Who may say hello. Each is false if the request is refused, or must wait. */
#pragma once

#include "server/session/request.h"

bool admission_check_password(Request *request);
bool admission_check_bans(Request *request, const Digest *person);
