/* One game by the simulated player, through a model link, in a real room. */
#pragma once

#include "server/history/timeline.h"
#include "tests/bench/hands.h"

typedef struct {
    const char *game;
    int rules;
    int seats;
    Keyboard keyboard;
    int round_trip_ms; /* each way takes half of it, give or take a fifth */
    bool old_client;   /* it says neither its round trip nor the tick on screen */
    Skill rival;
    bool trusts_keys;
    bool novice;
} Trial;

/* The outcome when the game ends, or after ten minutes of it. */
GameOutcome trial_play(const Trial *trial, int seed);
