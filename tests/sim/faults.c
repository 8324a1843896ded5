#include "tests/sim/faults.h"

#include <stdio.h>
#include <string.h>

enum { RECONNECT_ODDS = 12 };

/* Every second visitor shares a name with another, and some share an address. */
static void reconnect(World *world, Visitor *visitor)
{
    static const size_t windows[] = {0, 300, 4000, 32000, 32000, 32000};
    int number = (int)(visitor - world->visitors);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "v%d", number / 2);
    const char *address =
        !world->plan.crowded && (number % 3 == 0 || world->plan.ranked) ? "192.0.2.1" : "";
    size_t window = windows[rng_below(&world->rng, COUNT_OF(windows))];
    int way = world->plan.relays ? rng_below(&world->rng, world->plan.relays + 1) : 0;
    Uplink *relay = way > 0 ? &world->relays.each[way - 1].uplink : NULL;
    visitor_connect(
        visitor,
        relay ? fake_transport_open_to(relay->hub, &relay->clients.service, address, window)
              : fake_transport_open(&world->hub, address, window),
        visitor->token[0] && world_one_in(world, 2) ? NULL : name, world_one_in(world, 2));
}

/* Some are over before a beat is overdue, and some outlast the server's patience. */
static Time a_while_from_now(World *world)
{
    static const int longest_seconds[] = {1, 1, 8, 8, 90};
    int seconds = longest_seconds[rng_below(&world->rng, COUNT_OF(longest_seconds))];
    return world->hub.agenda.now + rng_below(&world->rng, seconds * 1000) * MILLISECOND;
}

static void stall(World *world, Visitor *visitor)
{
    visitor->stalled_until = a_while_from_now(world);
}

static void delay(World *world, Visitor *visitor)
{
    enum { LONGEST_MS = 500 };
    visitor->delayed_until =
        world->hub.agenda.now + rng_below(&world->rng, LONGEST_MS) * MILLISECOND;
}

static void go_deaf(World *world, Visitor *visitor)
{
    visitor->deaf_until = a_while_from_now(world);
}

/* Whoever loses the ticket too leaves a place that is waited for until it expires. */
static void drop(World *world, Visitor *visitor)
{
    visitor_drop(visitor);
    if (world_one_in(world, 4))
        visitor->ticket[0] = '\0';
}

/* The next connection finds the old one still open. */
static void vanish(World *world, Visitor *visitor)
{
    visitor_vanish(visitor);
    if (world_one_in(world, 2))
        reconnect(world, visitor);
}

static void half_close(World *world, Visitor *visitor)
{
    (void)world;
    visitor->visit.transport->hung_up = true;
}

/* One person, with two terminals. */
static void share_token(World *world, Visitor *visitor)
{
    visitor_drop(visitor);
    Visitor *other = world_anyone(world);
    memmove(visitor->token, other->token, sizeof visitor->token);
    visitor->may_be_another = other->may_be_another = true;
}

void faults_strike(World *world, Visitor *visitor)
{
    static void (*const faults[])(World *, Visitor *) = {
        stall,   stall, stall, delay,  delay,  delay,      go_deaf,
        go_deaf, drop,  drop,  vanish, vanish, half_close, share_token,
    };
    if (!visitor->visit.transport) {
        if (world_one_in(world, RECONNECT_ODDS))
            reconnect(world, visitor);
    } else if (world_one_in(world, world->fault_odds)) {
        faults[rng_below(&world->rng, COUNT_OF(faults))](world, visitor);
    }
}

static size_t piece_size(World *world)
{
    static const int largest[] = {2, 40, 1000, 8192, 8192, 100000};
    return rng_below(&world->rng, largest[rng_below(&world->rng, COUNT_OF(largest))]);
}

void faults_carry(World *world, Visitor *visitor)
{
    Time now = world->hub.agenda.now;
    if (!visitor->visit.transport)
        return;
    if (now >= visitor->deaf_until)
        visitor_answer_beat(visitor);
    if (now >= visitor->delayed_until)
        fake_transport_carry_up(visitor->visit.transport, piece_size(world));
    if (now >= visitor->stalled_until)
        visitor_read(visitor, piece_size(world));
}
