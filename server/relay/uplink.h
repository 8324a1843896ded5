/* A relay's tie to its server: the tunnel, made anew whenever it breaks, and the copies of rooms.
 */
#pragma once

#include "server/relay/relay_client.h"
#include "server/relay/relayed_errands.h"

typedef struct Uplink {
    Hub *hub; /* the relay's own, which has sessions and no rooms */
    Bus *bus;
    uint64_t address;
    Tunnel tunnel;
    RelayClients clients;   /* its `service` is the one for the relay's sessions */
    RelayedErrands errands; /* its `courier` is the one for the relay's site */
    Map by_id;              /* Mirror * */
    Buffer last_event;
    List mirrors;
    int ticks_per_slice; /* for new mirrors. The simulation lowers it, to make loading last */
    void (*connected)(struct Uplink *uplink); /* optional: for the first time */
} Uplink;

void uplink_open(Uplink *uplink, Hub *hub, Bus *bus, const Service *servers);
void uplink_receive(Uplink *uplink, const char *bytes, size_t size);
/* Once all sessions have ended. */
void uplink_close(Uplink *uplink);
