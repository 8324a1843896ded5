/* One game from its first tick on: its history, the moment shown, and what is known about it.
 * A room owns its run. Anyone may read a run, but only these functions change it. */
#pragma once

#include "server/history/credits.h"

/* Someone who has pressed a seat's keys. */
typedef struct {
    Digest person;
    char name[NAME_SIZE];
    int seat;
} Contributor;

typedef struct {
    Timeline timeline;
    Playhead head;
    unsigned marks;
    bool seed_chosen;
    char id[RUN_ID_SIZE]; /* of the history as it stands; empty until it is to be stored */
    bool ended_here;      /* by being played, not by being forked or opened at its end */
    char day[DAY_SIZE];   /* of a daily challenge */
    Digest challenger;    /* whose attempt at it this is */
    Contributor contributors[MAX_RUN_NAMES];
    int contributor_count;
} Run;

/* The ways to start one. Each leaves it for run_free. */

/* At tick 0. It is marked `custom` if its setup calls for that. */
void run_begin(Run *run, const Setup *setup, bool seed_chosen);
/* At `tick` of the source's history, with nothing after it. */
void run_fork(Run *run, const Run *source, int tick);
/* At tick 0 of a stored run, whose timeline it takes over. `id` is "" for a file's. */
void run_from_replay(Run *run, Timeline *timeline, const RunLabel *label, const char *id);
/* At tick 0 of what run_to_json described. False if this server can't play it. */
bool run_from_json(Run *run, const cJSON *fields, Problem *problem);
void run_free(Run *run);

/* All but its history, marks and contributors. */
void run_to_json(const Run *run, cJSON *fields);

/* Back to tick 0 with no history. Given `secrets`, it draws a new seed from them. */
void run_restart(Run *run, Secrets *secrets);
/* The same, with another setup. */
void run_replace(Run *run, const Setup *setup, bool seed_chosen);
/* Plays one more tick, which adds these marks. False, with nothing changed, for an illegal move. */
bool run_record(Run *run, const SeatInput inputs[], unsigned marks);
/* Takes over a history that was rebuilt for it, with the marks that go with that. */
void run_take_history(Run *run, Timeline *timeline, int shown_tick, unsigned marks);
void run_seek(Run *run, int tick);
/* Drops any history after the tick shown, which marks the run `rewound`. */
void run_cut(Run *run);
/* False if it had them all already. */
bool run_mark(Run *run, unsigned marks);
void run_make_daily(Run *run, const char *day, const Digest *challenger);
/* False if they are listed for that seat already, or the list is full. A second person at one seat
 * marks the run `crowd`. The people of a replay are not known, and have an empty digest. */
bool run_add_contributor(Run *run, const Digest *person, const char *name, int seat);
/* Gives the history an id, unless it has one. */
void run_ensure_id(Run *run, Secrets *secrets);
void run_forget_id(Run *run);

/* A daily attempt is its challenger's alone. Anyone may play any other run. */
bool run_admits(const Run *run, const Digest *person);
/* At the tick shown, and at the last one. */
GameOutcome run_outcome(const Run *run);
GameOutcome run_final_outcome(const Run *run);
