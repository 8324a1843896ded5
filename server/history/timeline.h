/* The history of one run: how it was set up, and the input that each tick consumed. That is enough
 * to play it again to any moment. */
#pragma once

#include "proto/protocol.h"
#include "server/games/game.h"

typedef struct {
    const Game *game;
    GameOptions options;
    char seed[SEED_SIZE];
    int seats;
} Setup;

/* A SeatInput as history keeps it: the held actions in the low byte, then four bits per tap, each
 * its action plus one. Stored runs hold these, so the layout never changes. */
typedef uint32_t PackedInput;

typedef struct {
    Setup setup;
    int length;          /* in ticks */
    PackedInput *inputs; /* tick by tick, seat by seat */
    int capacity;        /* in ticks */
} Timeline;

/* A place on a timeline, and the game's state there. */
typedef struct {
    int tick;
    void *state;
} Playhead;

PackedInput input_pack(const SeatInput *input);
SeatInput input_unpack(PackedInput packed);

void timeline_init(Timeline *timeline, const Setup *setup);
void timeline_free(Timeline *timeline);
int timeline_hz(const Timeline *timeline);

/* Plays one more tick from a playhead at the end, and logs it. False, with nothing changed, for an
 * illegal move in a turn-based game. */
bool timeline_record(Timeline *timeline, Playhead *head, const SeatInput inputs[]);
/* The game's own, except that a run which reaches MAX_RUN_TICKS is lost. */
GameOutcome timeline_outcome(const Timeline *timeline, const Playhead *head);

/* At tick 0. */
void playhead_init(Playhead *head, const Timeline *timeline);
void playhead_free(Playhead *head);
