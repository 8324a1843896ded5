/* The history of one run: how it was set up, and the input that each tick consumed. That is enough
 * to play it again to any moment. Snapshots of the state along the way are only a cache, which
 * makes that cost the same an hour in as at the start. */
#pragma once

#include "server/history/setup.h"

/* A SeatInput as history keeps it: the held actions in the low byte, then four bits per tap, each
 * its action plus one. Stored runs hold these, so the layout never changes. */
typedef uint32_t PackedInput;

typedef struct {
    Setup setup;
    int length;          /* in ticks */
    PackedInput *inputs; /* tick by tick, seat by seat */
    int capacity;        /* in ticks */
    void **snapshots;    /* number n is the state at tick n * interval */
    int snapshot_count;
    int interval;
} Timeline;

/* A place on a timeline, and the game's state there. */
typedef struct {
    int tick;
    void *state;
} Playhead;

PackedInput input_pack(const SeatInput *input);
SeatInput input_unpack(PackedInput packed);

void timeline_init(Timeline *timeline, const Setup *setup);
/* A copy up to `length` that shares nothing with its source. */
void timeline_copy(Timeline *timeline, const Timeline *source, int length);
void timeline_free(Timeline *timeline);
/* 0 for a turn-based game. */
int timeline_hz(const Timeline *timeline);
/* How fast it is played back, or played by the autopilot: never 0. */
int timeline_pace_hz(const Timeline *timeline);
/* What that seat did to bring about that tick, which is from 1. */
SeatInput timeline_input(const Timeline *timeline, int tick, int seat);

/* The one place where a game moves: one tick on, by the log. False for an illegal move. */
bool timeline_advance(const Timeline *timeline, Playhead *head);

/* Plays one more tick from a playhead at the end, and logs it. False, with nothing changed, for an
 * illegal move in a turn-based game. */
bool timeline_record(Timeline *timeline, Playhead *head, const SeatInput inputs[]);
/* Moves the playhead to `tick`, clamped to the history. */
void timeline_seek(const Timeline *timeline, Playhead *head, int tick);
/* Drops the history after `length`. */
void timeline_truncate(Timeline *timeline, int length);
/* The memory that it holds. */
size_t timeline_bytes(const Timeline *timeline);

/* The game's own, except that a run which reaches MAX_RUN_TICKS is lost. */
GameOutcome timeline_outcome(const Timeline *timeline, const Playhead *head);
GameOutcome timeline_final_outcome(const Timeline *timeline);
Status outcome_status(const GameOutcome *outcome);

/* At tick 0. */
void playhead_init(Playhead *head, const Timeline *timeline);
void playhead_free(Playhead *head);
