/* A cup: rounds in which everyone has a table of their own, and a final. It knows nothing of the
 * room round it. This file has the data and answers questions about it; README.md has the map. */
#pragma once

#include "server/cups/plan.h"
#include "server/cups/reel.h"
#include "server/show/director.h"

#define CUP_BEAT (SECOND / 4)

enum { SHORTEST_BREAK = 5, LONGEST_BREAK = 12 }; /* in seconds */
/* From this many tables on, what is done for each is spread over time. */
enum { LARGE_CUP = 256 };

typedef struct Cup Cup;

/* A table of a round or of the final. It stays up, as it ended, until the next one begins. */
typedef struct CupTable {
    Cup *cup;
    Link link, in_stale;
    bool has_news;         /* while it is stale: more than its own standing may have changed */
    int number;            /* in order of opening */
    int lasted[FINALISTS]; /* the last tick at which each seat was in the game */
    Time moved_at;         /* when its tick last changed, by the cup's clock */
    Time runs_out_at;      /* by that clock, for while it isn't counted in ticks */
    int noted_tick;
    int told_seconds;
    int64_t merit;             /* of this try */
    Result results[FINALISTS]; /* their best by now. The standings get them on the next beat */
    Table table;
    Entrant *entrants[FINALISTS];
    Timeline best_try; /* an earlier one; it has no game if there is none */
    int64_t best_merit;
    int best_played_ms;
    char standing[STANDING_SIZE];
} CupTable;

typedef struct {
    /* What cup_describe says has changed. An `urgent` change must be told before any frame. */
    void (*changed)(Cup *cup, bool urgent);
    /* It has a new stage or table. Every viewer must go to cup_stage_for: old tables now close. */
    void (*staged)(Cup *cup);
    /* A round is over. Its points are shown once stages_note_stored has been called. */
    void (*round_ended)(Cup *cup);
    /* A round is about to begin, or has just begun. */
    void (*calling)(Cup *cup);
    cJSON *(*notice)(const CupTable *table);
} CupListener;

/* What is said of the race between a round's tables. */
typedef struct {
    char text[COMMENTARY_SIZE];
    Time until;
    int leader; /* the number of the entrant who was last said to lead, plus one */
    bool told_of_end;
} CupRemark;

struct Cup {
    Table *screen; /* the room's own table, which shows the director's choice */
    Secrets *secrets;
    const CupListener *listener;
    CupPlan plan;
    Standings standings;

    CupStage stage;
    Time staged_at;
    Time mashed_at; /* when a `start` was last taken for one that was meant for another try */
    int round;
    bool repeats;  /* that round was interrupted, and comes next */
    bool counting; /* it has ended, and its points wait for the disk */
    bool stored;
    Setup setup; /* of that round; it has no game before the first, or after a restart */
    List tables, old_tables;
    List stale_tables; /* refreshing.h's, as is the task */
    Task refreshing;
    int beats;
    Director director;
    CupRemark remark;
    Reel reel;

    /* The round's clock. It starts below 0 in a countdown, and slips when the server does. */
    Time clock, clock_read_at;
    int steps;      /* that have moved it, in lockstep */
    Time last_move; /* by that clock */
    Time break_left;
    bool held;
    bool has_news;      /* for the next beat to tell */
    bool has_latecomer; /* likewise: someone may be waiting to look at their table */
    Task beat;
};

static inline CupTable *cup_table_at(Link *link)
{
    return CONTAINER_OF(link, CupTable, link);
}

static inline const Settings *cup_settings(const Cup *cup)
{
    return cup->screen->settings;
}

/* Whether a round or the final is under way. */
static inline bool cup_is_playing(const Cup *cup)
{
    return cup->stage == CUP_ROUND || cup->stage == CUP_FINAL;
}

/* Whether nothing happens until somebody says so. */
static inline bool cup_awaits_start(const Cup *cup)
{
    return cup->stage == CUP_WAITING || cup->stage == CUP_PODIUM || cup->held;
}

Time cup_now(const Cup *cup);
Time cup_break_length(const Cup *cup);
/* The ticks that stand for a second of this round. */
int cup_ticks_per_second(const Cup *cup);
/* How many of those who have entered are connected, counting no further than `most`. */
int cup_count_present(const Cup *cup, int most);
/* Whether there is space for that person. */
bool cup_admits(const Cup *cup, const Person *person);
/* The seat that they have or will have; or NO_SEAT while others play the final. */
int cup_seat_of(const Cup *cup, const Entrant *entrant);
/* Both are for while it waits, or is in a break. The first is past the plan's for the final. */
int cup_next_round(const Cup *cup);
const Game *cup_next_game(const Cup *cup);
/* Fills in those who would play the final now, the leader first, and returns how many. It passes
 * over whoever has left, or is cut off and missed the last round, unless it takes them to make two.
 */
int cup_find_finalists(const Cup *cup, Entrant *finalists[FINALISTS]);
/* NULL until the podium. */
const Entrant *cup_champion(const Cup *cup);
/* For the podium: whether the runner-up did as well, in the final or on points. */
bool cup_was_won_on_a_tie(const Cup *cup);
/* The last round's, once that is over; or NULL. */
const char *cup_public_seed(const Cup *cup);

/* What a viewer should see: their own table, or that of the person with that id, or the screen. */
Stage *cup_stage_for(const Cup *cup, const Entrant *own, const char *looks_at);
/* Sends a line to everyone at its tables. */
void cup_broadcast(const Cup *cup, const Buffer *line);

/* A room's `cup`. Only with `rows` does it name people. */
cJSON *cup_describe(const Cup *cup, bool rows);
/* All of it but its tables, for the journal. */
cJSON *cup_to_json(const Cup *cup);
