/* Relays for the simulation, on a bus that delays, loses and repeats messages, and goes down. With
 * some seeds it takes only small messages, and some relays are slow to load a room. */
#pragma once

#include "common/rng.h"
#include "server/relay/gateway.h"
#include "server/relay/uplink.h"

enum { MAX_SIMULATED_RELAYS = 3 };

typedef struct {
    Hub hub;
    Uplink uplink;
    Time cut_until; /* nothing reaches it or leaves it */
    bool busy;      /* it loads rooms only between two messages */
} SimulatedRelay;

typedef struct {
    Bus bus;
    Rng rng;
    Hub *server;
    Gateway gateway;
    SimulatedRelay each[MAX_SIMULATED_RELAYS];
    int count;
    List messages;
    int loss_odds; /* one message in this many; 0 for none */
} Relays;

/* With a count of 0, all the rest does nothing. */
void relays_begin(Relays *relays, Hub *server, int count, uint64_t seed);
/* Around each life of the server. One that crashes says nothing to its relays. */
void relays_server_started(Relays *relays);
void relays_server_stops(Relays *relays, bool crashes);
/* Once their visitors have gone. */
void relays_end(Relays *relays);

/* Carries the messages, and runs the relays until their clocks show the server's time. */
void relays_step(Relays *relays, Time task_time);
void relays_strike(Relays *relays);
void relays_heal(Relays *relays);
/* Whether all that was sent has been read, and every client has its session on the server. */
bool relays_are_settled(const Relays *relays);
/* The member at the server's end of a relay's session, with its review made current; or NULL. */
const Member *relays_member_of(Relays *relays, const Session *session);
