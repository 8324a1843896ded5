/* One game from its first tick on: its history, the moment shown, and what is known about it.
 * A table owns its run. Anyone may read a run, but only this folder changes it. */
#pragma once

#include "server/base/agenda.h"
#include "server/history/ghost.h"
#include "server/history/lineage.h"
#include "server/people/people.h"

/* Someone who has pressed a seat's keys. */
typedef struct {
    Person *person; /* held */
    int seat;
} Contributor;

/* What first earned a run its `rewound` mark. The disk has these numbers. */
typedef enum {
    REWOUND_BY_GOING_BACK,
    REWOUND_BY_FORKING,
    REWOUND_BY_REPEATING,
    REWOUND_BY_COPYING,
    REWOUND_BY_LOOKING,
    REWOUND_BY_SPENDING,
    REWINDING_COUNT
} Rewinding;

typedef struct {
    Timeline timeline;
    Playhead head;
    unsigned marks;
    Time played; /* by the clock, up to `clock_read_at` */
    bool clock_runs;
    Time clock_read_at;
    Rewinding rewinding;
    bool seed_chosen;
    char id[RUN_ID_SIZE];        /* of the history as it stands; empty until it is to be stored */
    char continues[RUN_ID_SIZE]; /* the unfinished run that it was taken up from */
    bool ended_here;             /* by being played, not by being forked or opened at its end */
    int endings;                 /* here, counting those that it was rewound from */
    char day[DAY_SIZE];          /* of a daily challenge */
    Digest challenger;           /* whose attempt at it this is, or is a copy of */
    bool attempted;              /* play has begun, so the attempt is spent */
    bool kept;                   /* this history was stored for its player to continue elsewhere */
    bool secret;                 /* a replay's: the stored run was private */
    bool strays;                 /* it has ticks that no first game on its seed had */
    Buffer informed;             /* the users who have been shown such ticks elsewhere */
    Lineage lineage;
    char ghost_id[RUN_ID_SIZE];
    Ghost *ghost; /* NULL if there is none, or while it is being loaded */
    int par;      /* 0 until it is known */
    Contributor contributors[MAX_RUN_NAMES];
    int contributor_count;
    RunLabel *label; /* for the names of a history that was played elsewhere; or NULL */
} Run;

/* The ways to start one. Each leaves it for run_free. */

/* At tick 0. It is marked `custom` if its setup calls for that. */
void run_begin(Run *run, const Setup *setup, bool seed_chosen);
/* That user's, at `tick` of the source's history, with nothing after it. Given `secrets`, the
 * source is a live run, and gets a name by which the fork can find it; without, it is a stored one.
 */
void run_fork(Run *run, Run *source, int tick, const Digest *user, Secrets *secrets);
/* At tick 0 of a stored run, whose timeline it takes over. `id` is "" for a file's. */
void run_from_replay(Run *run, Timeline *timeline, const RunLabel *label, const char *id);
/* At tick 0 of what run_to_json described. False if this server can't play it. */
bool run_from_json(Run *run, const cJSON *fields, Problem *problem);
void run_free(Run *run);

/* All but its history, marks and contributors. */
void run_to_json(const Run *run, cJSON *fields);
/* Its marks, contributors and time played, which the journal has places of its own for. */
void run_progress_to_json(const Run *run, cJSON *fields);
/* What the `player`'s user did in it becomes theirs. */
void run_progress_from_json(Run *run, const cJSON *fields, Person *player);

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
void run_mark_rewound(Run *run, Rewinding why);
void run_make_daily(Run *run, const char *day, const Digest *challenger);
/* False if they are listed for that seat already, or the list is full. A second user at one seat
 * marks the run `crowd`. */
bool run_add_contributor(Run *run, Person *person, int seat);
/* Copies it. It lasts until the history changes. */
void run_set_label(Run *run, const RunLabel *label);
/* Takes over the ghost, which may be NULL. */
void run_set_ghost(Run *run, const char *id, Ghost *ghost);
/* Adds the time since the last call, if the clock ran, and says whether it runs from now on. */
void run_keep_time(Run *run, Time now, bool runs);
/* A daily challenge has had its first tick, which may not have been its challenger's first. */
void run_note_attempt(Run *run, bool is_first);
/* What is left of it here is then a copy. */
void run_note_kept(Run *run);
/* It has been taken up from the stored run whose id it has, and will be listed in its place. */
void run_note_continued(Run *run);
/* For a replay: what its row knows, and its label doesn't. `about` is what run_to_json gave if the
 * run is unfinished, and otherwise NULL. */
void run_set_origin(Run *run, const Lineage *lineage, bool secret, const cJSON *about);
/* Takes a private replay's parent off it, since that may be no business of a newcomer's. */
void run_hide_parent(Run *run);
/* That user has been shown more of its seed than it has. If they play it, it is `rewound`. */
void run_inform(Run *run, const Digest *user);
/* Gives the history an id and a trunk, unless it has them. */
void run_ensure_id(Run *run, Secrets *secrets);
void run_forget_id(Run *run);

/* A daily attempt is its challenger's alone. Anyone may play any other run. */
bool run_admits(const Run *run, const Digest *user);
/* Whether it has ticks that this user didn't play in a first game on its seed; and whether it has
 * or may come to have them. A first game is a daily attempt, or one that drew its seed. */
bool run_shows_more(const Run *run, const Digest *user);
bool run_may_show_more(const Run *run, const Digest *user);
/* The same as the first, for a stored run. `about` is as for run_set_origin. */
bool run_stored_shows_more(const cJSON *about, const Digest *user);
/* The first to have pressed that seat's keys, or NULL. */
const Person *run_first_contributor(const Run *run, int seat);
int run_played_ms(const Run *run);
/* At the tick shown, and at the last one. */
GameOutcome run_outcome(const Run *run);
GameOutcome run_final_outcome(const Run *run);
