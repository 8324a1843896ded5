/* The whole arcade but for its sockets: the rooms, the people in them, and what is to do next.
 * Its driver, be it the network loop or a simulation, sets the time and runs the agenda. */
#pragma once

#include "server/base/map.h"
#include "server/base/rate.h"
#include "server/hub/accounts.h"
#include "server/hub/daily.h"
#include "server/hub/journal.h"
#include "server/hub/records.h"
#include "server/rooms/room.h"
#include "server/store/stored_run.h"

enum { DEFAULT_MAX_PER_ADDRESS = 256, GUESS_SLOTS = 1024, CLIP_SLOTS = 1024 };

#define DEFAULT_MAX_HISTORY (1LL << 30)
#define DEFAULT_MAX_DISK (2LL << 30)

typedef struct {
    int max_clients, max_rooms;
    bool rate_limits;
    const Control *default_control; /* or NULL, to go by where a room's creator is */
    int64_t max_history, max_disk;  /* budgets, in bytes */
    Digest password;                /* empty if there is none */

    /* The page's address: for everyone if the host gave it, or else the latest guess. */
    const char *web_url;
    bool web_url_is_public;

    int max_relayed;     /* clients behind relays, beside max_clients */
    int max_per_address; /* connections and waiting tickets of one origin */
} HubSettings;

/* What an origin has had of the drawing of clips. Origins that share a slot share this. */
typedef struct {
    Bucket rate;
    int under_way;
} ClipShare;

struct Hub {
    HubSettings settings;
    Agenda agenda;
    int64_t (*calendar)(void); /* Unix seconds */
    Secrets secrets;
    RoomContext context;

    List rooms;           /* HubRooms */
    int users_rooms;      /* of them, not demos */
    unsigned rooms_named; /* by the hub, since it started */
    Map rooms_by_name;    /* Room *, by name in lower case */
    Map tickets;          /* Member *, by digest */
    People people;
    Task people_saving; /* these two are naming.h's */
    int people_jobs;
    Map origins;
    List accounts;
    List waiting; /* members without a connection, the longest gone first */

    Director director; /* these four are featured.h's */
    Time featured_at;
    Time featured_ended_at; /* of a demo's run; or 0 */
    Records records;

    Store *store; /* NULL if nothing is kept */
    Journal journal;
    Daily daily;
    Map rooms_by_stake, waiting_stakes; /* stakes.h's */
    Map waiting_seeds;                  /* stakes.h's too */
    List continuations;                 /* see unfinished.h */
    const Replay *file;                 /* the run that --open gave, or NULL */

    ClipShare clip_shares[CLIP_SLOTS]; /* these two are clipping.h's */
    int clips_under_way;

    List bans;
    Time next_guess[GUESS_SLOTS]; /* of the password; origins that share a slot share the wait */

    struct Entrance *entrance; /* NULL if there are no sockets */
    List sessions;
    int relayed; /* of them, behind relays */
    int relays;
    int64_t relay_bytes_sent;
    const char *outage; /* why a relay can't serve just now, or NULL */
    int64_t bytes_sent, beats_started, refusals[ERROR_COUNT];
};

/* What one origin is using. */
typedef struct {
    int connections, tickets;
} OriginUse;

typedef struct {
    char text[STAKE_SIZE + DIGEST_SIZE];
} StakeKey;

/* A room, with what the hub keeps about it. */
typedef struct {
    Account *account;
    int64_t checked_bytes; /* its account's, when it was last allowed to grow */
    JournalPosition position;
    struct Sleep *sleep; /* while its history is still on the disk: see sleep.h */
    Room room;           /* each tick reads the four above, which lie beside its settings */
    Link in_hub;
    Task limit_check;
    Bucket rewound_endings, keepings;
    Job *ghost_loading; /* these two are ghosts.h's */
    Task ghost_work;
    Task demo_restart;
    StakeKey stake; /* by which stakes.h finds it, if it does */
    Task sparing;   /* sightings.h's */
    Time wall_due;  /* show.h's */
} HubRoom;

static inline Hub *hub_of(RoomContext *context)
{
    return CONTAINER_OF(context, Hub, context);
}

static inline HubRoom *hub_room_of(Room *room)
{
    return CONTAINER_OF(room, HubRoom, room);
}

/* The room at a link of `rooms`. */
static inline Room *hub_room_at(Link *link)
{
    return &CONTAINER_OF(link, HubRoom, in_hub)->room;
}

/* In any letter case. NULL if there is none. */
Room *hub_find_room(const Hub *hub, const char *name);
/* An empty room that takes over `run`, and is paused. `name` must be free; NULL lets the hub
 * choose. */
Room *hub_open_room(Hub *hub, const char *name, const Settings *settings, const Run *run,
                    const Payer *payer);
/* Whose share of the memory and the loop it takes from now on. */
void hub_charge_room(Room *room, const Payer *payer);
/* Frees a room that has closed. */
void hub_remove_room(Room *room);

/* Adds to an origin's use, and returns the new totals. */
OriginUse hub_count_origin(Hub *hub, const Origin *origin, int connections, int tickets);

/* Brought up to date. */
Load *hub_load(Hub *hub);
/* The results of `stats`. */
void hub_describe_load(Hub *hub, cJSON *fields);
