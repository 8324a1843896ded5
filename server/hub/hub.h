/* The whole arcade but for its sockets: the rooms, the people in them, and what is to do next.
 * Its driver, be it the network loop or a simulation, sets the time and runs the agenda. */
#pragma once

#include "server/base/secret.h"
#include "server/base/table.h"
#include "server/hub/daily.h"
#include "server/hub/journal.h"
#include "server/rooms/feed.h"

enum { ORIGIN_SIZE = 24, MAX_PER_ORIGIN = 64, GUESS_SLOTS = 1024 };

/* Where a peer comes from, as far as limits care: an IPv4 address, an IPv6 /64, or "" for this
 * machine, which has none. */
typedef struct {
    char text[ORIGIN_SIZE];
} Origin;

typedef struct {
    int max_clients, max_rooms;
    bool rate_limits;
    Control default_control;
    Digest password; /* empty if there is none */
} HubSettings;

/* Someone who is kept out of a room, or of the server. */
typedef struct {
    Digest person;
    Origin origin;
} Exclusion;

typedef struct Member Member;

struct Hub {
    HubSettings settings;
    Agenda agenda;
    int64_t (*calendar)(void); /* Unix seconds */
    Secrets secrets;
    Feeds feeds;

    List rooms;
    int people_rooms;    /* of them, not demos */
    Table rooms_by_name; /* Room *, by name in lower case */
    Table tickets;       /* Member *, by digest */
    Table names;
    Table origins;
    List waiting; /* members without a connection, the longest gone first */

    Store *store; /* NULL if nothing is kept */
    Journal journal;
    Daily daily;
    const Replay *file; /* the run that --open gave, or NULL */

    List bans;
    Time next_guess[GUESS_SLOTS]; /* of the password; origins that share a slot share the wait */

    List sessions;
    int64_t bytes_sent, late_ticks, beats_started;
};

/* What one origin is using. */
typedef struct {
    int connections, tickets;
} OriginUse;

void hub_init(Hub *hub, const HubSettings *settings, const Secrets *secrets,
              int64_t (*calendar)(void));
/* Its sessions must be gone. */
void hub_free(Hub *hub);

/* In any letter case. NULL if there is none. */
Room *hub_find_room(const Hub *hub, const char *name);
void hub_add_room(Hub *hub, Room *room);
void hub_remove_room(Hub *hub, Room *room);

bool exclusion_applies(const Exclusion *exclusion, const Digest *person, const Origin *origin);

/* Adds to an origin's use, and returns the new totals. */
OriginUse hub_count_origin(Hub *hub, const Origin *origin, int connections, int tickets);
