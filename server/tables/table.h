/* One game being played: its run, seats, phase, clock and keys. It knows nothing of the room round
 * it. This file has the data and answers questions about it; only this folder changes any. */
#pragma once

#include "server/base/rate.h"
#include "server/input/ballot.h"
#include "server/input/controls.h"
#include "server/stage/stage.h"
#include "server/tables/run.h"
#include "server/tables/settings.h"

typedef struct Table Table;

/* Someone who may sit at a table. Their room sets the fields above the gap. */
typedef struct {
    Person *person;
    Viewer *viewer;
    bool bot;
    int round_trip_ms; /* as their client says; 0 if it doesn't */

    int seat;     /* NO_SEAT unless they sit at `table` */
    bool cut_off; /* waited for, or not answering beats */
    Table *table;
    Link in_table, in_seat;
    int64_t moved_until; /* the turn from which they may move again */
    PressedActions pressed_actions;
    Vote vote;
    struct Ahead *ahead; /* while playing from far away */
} Player;

typedef struct {
    List players; /* the first to sit down first */
    int present;  /* of them, not cut off */
    Time deserted_at;
    struct Ahead *ahead; /* its first player's */
    int elected;         /* the last ballot's winning action, while it still has an effect */
    Controls controls;
    Ballot ballot;
    void *pilot_notes;
    bool can_move; /* calls.h's */
} Seat;

/* Only phase.c writes it. */
typedef struct {
    Phase now;
    Phase interrupted; /* what a pause goes back to */
    bool frozen;       /* the time machine has it: it is paused, or over and stopped there */
    bool time_is_up;   /* so it is over, whatever its game says */
    int countdown;     /* seconds until the first tick */
    bool lead_in;      /* it is running, and has a second to go before its next tick */
    bool under_way;    /* a tick has been played since it last stood still */
    Time started_at;   /* when it last got under way */
} PhaseState;

/* What has changed, as bits. */
enum {
    CHANGED_AUDIENCE = 0,     /* only who is looking, and at what */
    CHANGED_PLAY = 1 << 0,    /* what a frame shows */
    CHANGED_PEOPLE = 1 << 1,  /* what the `room` event says */
    CHANGED_DETAILS = 1 << 2, /* something that is stored, but not shown */
    CHANGED_TICK = 1 << 3,    /* as CHANGED_PLAY, but only by one more tick; it comes alone */
};

/* All but `notice` may be NULL. */
typedef struct {
    void (*changed)(Table *table, unsigned what);
    /* What the box on the board should say now, for the table to keep; or NULL. */
    cJSON *(*notice)(Table *table);
    /* The run has had its first tick, or the first that strays, and nobody has been shown it yet.
     */
    void (*began)(Table *table);
    void (*run_ended)(Table *table);
    /* Has the last word on what its frames say. */
    void (*amend)(const Table *table, FrameInfo *info);
} TableListener;

enum { LOAD_SLOTS = 4096 };

/* What all tables share. */
typedef struct {
    Feeds feeds;
    const Player *actor; /* whose request is being handled, or NULL. It is only compared */
    int64_t ticks, late_ticks, slowed_runs;
    /* How much of the loop each user's and address's tables have taken lately. Those who share a
     * slot share the load. */
    Bucket loads[LOAD_SLOTS];
    Map slots; /* only for its salt */
} Tables;

/* What every tick reads comes first, and so in few lines of the cache: see warming.h. */
struct Table {
    Task ticker;
    Agenda *agenda;
    Tables *shared;
    const TableListener *listener;
    const Settings *settings;
    Bucket *user_load, *origin_load; /* either may be NULL */
    PhaseState phase;
    cJSON *notice;
    Table *shows;    /* the table whose game its stage has in place of its own; or NULL */
    Table *shown_on; /* the other way round */
    int last_tick;   /* at which its time is up; or 0 */
    bool has_news;   /* its scene has changed since its last frame, and waits for the next */
    struct Foreseen *foreseen; /* ahead.c's; or NULL */
    Time moved_at;             /* when the tick shown last changed */
    int moved_to;
    Time tick_origin; /* ticks are due at exact multiples of their period after this */
    int64_t ticks_since_origin;
    Time time_lost;  /* lately, by slipping */
    int speed;       /* in hundredths; only a replay's changes */
    int tick_credit; /* what its steps so far have left of a tick */
    Time tick_cost;  /* a running mean */
    List players;    /* the longest present first */
    Run run;
    Seat seats[MAX_SEATS];
    Stage stage;

    Payer payer;       /* whose share of the loop and the memory it takes */
    Task stand_in;     /* the autopilot takes over a deserted seat */
    Task fast_forward; /* plays a round out once only autopilots are left in it */
    Task ballot_timer; /* shows how a ballot stands, and ends it */
    Time vote_ends;
    Task turn_deadline; /* these three are for the `turns` clock */
    int64_t turn;
    int moves_made;
    bool wants_par;
    Task par_work;
    struct ParSearch *par_search;
};

static inline const Game *table_game(const Table *table)
{
    return table->run.timeline.setup.game;
}

static inline int table_seat_count(const Table *table)
{
    return table->run.timeline.setup.seats;
}

/* The table whose game its viewers see. */
static inline Table *table_shown(const Table *table)
{
    return table->shows ? table->shows : (Table *)table;
}

bool table_is_turn_based(const Table *table);
/* Whether it waits to be started, paused or not. */
bool table_is_ready(const Table *table);
/* Whether its game has begun and not ended, whatever tick is shown. */
bool table_is_unfinished(const Table *table);
/* The one who has played an unfinished game for the solo or the daily board; or NULL. */
const Person *table_sole_player(const Table *table);
/* Whether it is a party's round that every person is out of, and only autopilots play on. */
bool table_is_left_to_autopilots(const Table *table);
/* How many players aren't cut off. */
int table_present_players(const Table *table);
/* The first to have sat down there, or NULL. */
Player *table_first_player(const Table *table, int seat);
/* When the autopilot plays that seat from, or NEVER. */
Time table_autopilot_from(const Table *table, int seat);
bool table_autopilot_plays(const Table *table, int seat);
/* Who has won the game that has just ended; or NULL. A game that was rewound is nobody's, and so is
 * the autopilot's win, even in someone's seat. */
Person *table_winner(const Table *table);
/* Who played, seat by seat. It also fills in their label, but for its time. */
Credits table_credits(const Table *table, RunLabel *label);

/* Its stage's `scene`, and the frame's info that follows from that. */
Scene table_scene(const Stage *stage);
FrameInfo table_info(const Table *table);
