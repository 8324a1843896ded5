/* What the network does to a visitor in a storm. */
#pragma once

#include "tests/sim/world.h"

/* Now and then, breaks a connection in some way, or makes a new one. */
void faults_strike(World *world, Visitor *visitor);
/* Carries some of the bytes that are waiting, both ways. */
void faults_carry(World *world, Visitor *visitor);
