/* What a visitor asks for: mostly things that make sense where it is, and some that don't. */
#pragma once

#include "tests/sim/world.h"

/* Now and then, sends a request or a burst of them. */
void random_requests_send(World *world, Visitor *visitor);
/* As a class does when the bell rings. */
void random_requests_all_leave(World *world);
