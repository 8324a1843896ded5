/* Bots that keep moving and firing in Invaders, and how their server bears it. */
#pragma once

#include "tests/bench/bots.h"

#define KEY(name) "{\"type\":\"key\",\"key\":\"" name "\"}\n"
#define HOLD_FIRE "{\"type\":\"key\",\"key\":\"space\",\"event\":\"press\"}\n"

enum { GAME_HZ = 30, KEYS_PER_SECOND = 5 };

/* The bots read what has come only after each `keys_per_round` keys. */
void invaders_load_play(Bots *bots, int seconds, int keys_per_round);

/* A server's totals so far; or once it has been ended, for the time in between. */
typedef struct {
    double seconds, cpu_seconds;
    double ticks, late_ticks, late_percent;
} Pace;

Pace pace_begin(const Subject *server);
Pace pace_end(const Subject *server, Pace begun);
