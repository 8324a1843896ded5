/* The server's half of a relay's copy of a stage. It sends the game's inputs, once for each relay
 * that has someone watching it, however many they are. */
#pragma once

#include "server/relay/tunnel.h"
#include "server/rooms/room.h"

/* One relay. Start with its tunnel alone. */
typedef struct {
    Tunnel *tunnel;
    List subscriptions;
    uint32_t last_id;
    Buffer last_event;
} Subscriber;

typedef struct Subscription Subscription;

/* Counts one more watcher with that view. The relay's copy is up to date once it has read what was
 * sent. */
Subscription *publisher_subscribe(Subscriber *subscriber, const Room *room, Table *table,
                                  View view);
/* The number of the relay's copy. */
uint32_t subscription_id(const Subscription *subscription);
/* Counts one fewer. */
void publisher_unsubscribe(Subscription *subscription, View view);
/* For a relay that has gone, once its watchers have. */
void publisher_forget(Subscriber *subscriber);
