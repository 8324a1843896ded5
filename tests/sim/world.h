/* A whole arcade in one thread: a hub, its visitors, and the one source of chance behind all. */
#pragma once

#include "common/rng.h"
#include "tests/sim/durability.h"
#include "tests/sim/ranks.h"
#include "tests/sim/relays.h"
#include "tests/sim/visitor.h"

typedef struct {
    int fewest_visitors, most_visitors;
    int rounds;         /* of a storm, a calm and a check */
    int storm_steps;    /* each is about a tick */
    bool party;         /* its rooms are parties with short rounds */
    bool cups;          /* most of its rooms are cups with short rounds */
    bool ranked;        /* most play Snake alone for a rank, and look at each other's seeds */
    bool crowded;       /* nearly all stay in one room */
    int relays;         /* through which most visitors come */
    const char *folder; /* for a store, with which the server restarts in each round; or NULL */
} Plan;

typedef struct {
    Plan plan;
    Rng rng;
    Hub hub;
    Relays relays;
    Durability durability;
    Ranks ranks;
    Promises promises;
    Visitor *visitors;
    int visitor_count;

    /* Each seed has its own weather. */
    int request_odds, fault_odds, lurch_odds; /* per step: one in this many */
    Time task_time;
} World;

typedef struct {
    int views_checked, tallies_checked, denials_checked, sights_checked, promises_checked;
    int relayed_views_checked; /* of those, the ones that a relay drew */
    int cup_views_checked, podiums_checked;
    uint64_t digest; /* of all that the server said */
} Summary;

/* Aborts at the first thing that is wrong. */
Summary world_run(const Plan *plan, uint64_t seed);

static inline bool world_one_in(World *world, int odds)
{
    return rng_below(&world->rng, odds) == 0;
}

static inline Visitor *world_anyone(World *world)
{
    return &world->visitors[rng_below(&world->rng, world->visitor_count)];
}
