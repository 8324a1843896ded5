/* Few games last an hour, so this plays as a stubborn person would: it rewinds at every lost life
 * and every ending, and tries other keys. */
#pragma once

#include "tests/support/random_run.h"

/* False if it gave up before the history was `ticks` long. */
bool rewinding_pilot_play_to(RandomRun *run, int ticks);
