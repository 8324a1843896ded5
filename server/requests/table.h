/* Every request that the server answers. */
#pragma once

#include "server/session/dispatch.h"

extern const Verb request_table[];
