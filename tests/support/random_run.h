/* Runs of every game with seeded input, for tests that hold whatever the game. */
#pragma once

#include "common/rng.h"
#include "server/history/timeline.h"

typedef struct {
    Timeline timeline;
    Playhead head;
    Rng rng;
    int random_percent; /* of ticks; the autopilot plays the rest, so that runs get somewhere */
    SeatInput held[MAX_SEATS];
    void *notes[MAX_SEATS];
} RandomRun;

/* Calls `check` for every version of every game, and the tests' own games: with default options,
 * each option at each extreme, and all of them at each extreme, with the fewest and the most seats.
 */
void random_run_each_setup(void (*check)(const Setup *setup));
/* `options` is a JSON object, or NULL. */
Setup random_run_setup(const Game *game, const char *options, int seats, const char *seed);

RandomRun random_run_start(const Setup *setup, uint64_t input_seed, int random_percent);
/* Records one more tick. False once the game is over. */
bool random_run_step(RandomRun *run);
void random_run_end(RandomRun *run);

/* Reads a whole number from what a game described, where numbers are kept as their text. */
bool random_run_read_int(const cJSON *object, const char *name, int *number);
