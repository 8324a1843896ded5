/* What must be true of the server, seen from inside. Each aborts if it isn't. */
#pragma once

#include "tests/sim/world.h"

/* At any moment. */
void check_invariants(const World *world);
/* After a calm: each visitor's picture of its room is the true one. */
void check_everyone_agrees(World *world, Summary *summary);
/* Long after the last visitor: nothing is held for anyone, and nothing is left to do. */
void check_deserted(const Hub *hub);
/* A digest of all that a restart must bring back. */
uint64_t check_sum_of_rooms(const Hub *hub);
