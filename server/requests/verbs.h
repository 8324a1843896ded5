/* Every request that the server answers. */
#pragma once

#include "server/session/dispatch.h"

extern const Service arcade_service;
