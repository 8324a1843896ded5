/* The history of one run: how it was set up, and the input that each tick consumed. That is enough
 * to play it again to any moment. Snapshots of the state along the way are only a cache, which
 * makes that cost the same an hour in as at the start. */
#pragma once

#include "server/history/input_log.h"
#include "server/history/story.h"

typedef struct Snapshot Snapshot;

/* Ticks at which something happened, in order. Past MAX_MILESTONES the oldest are forgotten. */
enum { MAX_MILESTONES = 512 };
typedef struct {
    int *ticks;
    int count;
} Milestones;

typedef struct {
    Setup setup;
    int length;           /* in ticks */
    InputLog log;         /* longer than that only while a loaded run is being played through */
    Snapshot **snapshots; /* number n is the state at tick n * interval */
    int snapshot_count;
    int interval;
    Milestones deaths, levels; /* where a life was lost, and where a level began */
    Milestones highlights;     /* as a Story has them */
} Timeline;

/* A place on a timeline, and the game's state and story there. */
typedef struct {
    int tick;
    void *state;
    Story story;
} Playhead;

void timeline_init(Timeline *timeline, const Setup *setup);
/* A copy up to `length` that shares its source's memory, but never sees a change to it. */
void timeline_copy(Timeline *timeline, const Timeline *source, int length);
void timeline_free(Timeline *timeline);
/* Where the memory that it takes is counted from now on. */
void timeline_set_meter(Timeline *timeline, Meter *meter);
/* 0 for a turn-based game. */
int timeline_hz(const Timeline *timeline);
/* How fast it is played back, or played by the autopilot: never 0. */
int timeline_pace_hz(const Timeline *timeline);
/* The tick that is due that long after the start, at that pace. It may lie past the end. */
int timeline_tick_at(const Timeline *timeline, int milliseconds);
/* What that seat did to bring about that tick, which is from 1. */
SeatInput timeline_input(const Timeline *timeline, int tick, int seat);

/* One tick on, by the log. False for an illegal move. */
bool timeline_advance(const Timeline *timeline, Playhead *head);
/* One tick on by other inputs, which takes the playhead off the timeline for good. */
void timeline_try(const Timeline *timeline, Playhead *head, const SeatInput inputs[]);
/* Whether a turn-based game would take that move there. */
bool timeline_is_legal(const Timeline *timeline, const Playhead *head, int seat, int action);

/* Plays one more tick from a playhead at the end, and logs it. False, with nothing changed, for an
 * illegal move in a turn-based game. */
bool timeline_record(Timeline *timeline, Playhead *head, const SeatInput inputs[]);
/* For a timeline whose log is longer than it: plays up to that many more ticks, from a playhead at
 * its end. False at an input that makes no sense, and then the rest of the log is dropped. */
bool timeline_catch_up(Timeline *timeline, Playhead *head, int ticks);
/* How many ticks the two begin with that are known to be the same. */
int timeline_common_ticks(const Timeline *timeline, const Timeline *other);
/* Catches up to that tick at once, by sharing the snapshots of one that agrees with it so far. */
void timeline_borrow(Timeline *timeline, const Timeline *other, int tick);
/* Moves the playhead to `tick`, clamped to the history. */
void timeline_seek(const Timeline *timeline, Playhead *head, int tick);
/* Drops the history after `length`. */
void timeline_truncate(Timeline *timeline, int length);
/* The memory that it holds, shared or not. */
size_t timeline_bytes(const Timeline *timeline);

/* The game's own, except that a run which reaches MAX_RUN_TICKS is lost. */
GameOutcome timeline_outcome(const Timeline *timeline, const Playhead *head);
GameOutcome timeline_final_outcome(const Timeline *timeline);
/* The moment of the run so far that is most worth seeing again: the knockout or the lead that
 * decided a contest, or the winning move; or else its most exciting moment, or its end. */
int timeline_deciding_tick(const Timeline *timeline);
Status outcome_status(const GameOutcome *outcome);

/* At tick 0. */
void playhead_init(Playhead *head, const Timeline *timeline);
/* Puts it where another is. */
void playhead_copy(Playhead *head, const Playhead *source, const Timeline *timeline);
void playhead_free(Playhead *head);
