/* Looking at a relay's copy of a room. */
#pragma once

#include "server/relay/mirror.h"
#include "server/relay/records.h"

typedef struct Follower Follower;

typedef struct {
    void (*shown)(Follower *follower); /* a copy that had to be loaded now has their picture */
    /* They follow nothing any more. */
    void (*failed)(Follower *follower, const char *why);
    void (*missed)(Follower *follower, const Buffer *event); /* it came while they wait */
} FollowerEvents;

/* Someone who is shown a copy. Start with its events, and its viewer's `returned` and outlet. */
struct Follower {
    const FollowerEvents *events;
    Viewer viewer;
    Mirror *mirror; /* or NULL */
    Link link;
    Buffer early_forecast; /* the latest record's bytes, while the copy loads */
};

void follower_attach(Follower *follower, Mirror *mirror, View view, bool steers);
/* It does nothing if they follow nothing. */
void follower_detach(Follower *follower);
/* Whether they follow a copy, and neither steer its game nor run its room. */
bool follower_only_watches(const Follower *follower);
/* For a RECORD_FORECAST. */
void follower_foresee(Follower *follower, Record *record);
/* Whether their copy is still being loaded. */
bool follower_waits(const Follower *follower);
/* Sends what was held back from a slow reader. */
void follower_catch_up(Follower *follower);

/* These are for the copy's own use: it is loaded; it can't be shown. */
void follower_show(Follower *follower);
void follower_let_go(Follower *follower);
