/* Holds what a visitor was told against what is so. */
#pragma once

#include "tests/sim/visitor.h"

/* Aborts unless its frame, its last `you` and its last `room` are right for that member. */
void truth_require(const Visit *visit, const Member *member);
