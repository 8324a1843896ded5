/* Bots that keep moving and firing in Invaders, and what that costs their server. */
#pragma once

#include "tests/bench/bots.h"

#define KEY(name) "{\"type\":\"key\",\"key\":\"" name "\"}\n"

enum { KEYS_PER_SECOND = 5 };

typedef struct {
    double since, seconds; /* by the wall clock */
    double cpu_seconds;
    double late_percent; /* of a tick at each bot's table */
} Load;

/* The bots read what has come only after each `keys_per_round` keys. */
void invaders_load_play(Bots *bots, int seconds, int keys_per_round);
/* The same, measured. Afterwards the bots' `heard` is of this time alone. */
Load invaders_load_measure(Bots *bots, int seconds, int keys_per_round);
