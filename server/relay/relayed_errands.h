/* A relay has no runs or rooms, so it has its server run the errands of its web visitors. */
#pragma once

#include "server/errands/errand.h"
#include "server/relay/tunnel.h"

/* Either end's errands that have no answer yet. Fill in the first two fields. */
typedef struct {
    Hub *hub;
    Tunnel *tunnel;
    Courier courier; /* a relay's, after relayed_errands_offer */
    List open;
    uint32_t last_id;
} RelayedErrands;

/* On a relay. Both a broken tunnel and a slow answer come out as status 503. */
void relayed_errands_offer(RelayedErrands *errands);
void relayed_errands_take_answer(RelayedErrands *errands, Record *record);

/* On the server. */
void relayed_errands_take_order(RelayedErrands *errands, Record *record);
void relayed_errands_drop(RelayedErrands *errands);
