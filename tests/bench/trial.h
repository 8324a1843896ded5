/* One game by the simulated player, through a model link, in a real room. */
#pragma once

#include "server/history/timeline.h"
#include "tests/bench/hands.h"

typedef struct {
    const char *game;
    int rules;
    int seats;
    const char *options; /* a JSON object, or NULL for the defaults */
    Keyboard keyboard;
    int round_trip_ms; /* each way takes half of it, give or take a fifth */
    bool old_client;   /* it says neither its round trip nor the tick on screen */
    Skill rival;
    bool trusts_keys;
    bool novice;
} Trial;

typedef struct {
    GameOutcome outcome;
    int seconds;
    int longest_wait; /* in seconds, of a seat that was out. Only trial_watch measures it */
} TrialResult;

/* How the game ends, or stands after ten minutes. */
TrialResult trial_play(const Trial *trial, int seed);
/* The same with the `rival` autopilot in every seat, for at most an hour. */
TrialResult trial_watch(const Trial *trial, int seed);
