/* Watching a relay's copy of a room. */
#pragma once

#include "server/relay/mirror.h"

typedef struct Follower Follower;

typedef struct {
    void (*shown)(Follower *follower); /* a copy that had to be loaded now has their picture */
    /* They follow nothing any more. */
    void (*failed)(Follower *follower, const char *why);
    void (*missed)(Follower *follower, const Buffer *event); /* it came while they wait */
} FollowerEvents;

/* Someone who watches a copy. Start with its events, and its viewer's `returned` and outlet. */
struct Follower {
    const FollowerEvents *events;
    Viewer viewer;
    Mirror *mirror; /* or NULL */
    Link link;
};

void follower_attach(Follower *follower, Mirror *mirror, View view);
/* It does nothing if they follow nothing. */
void follower_detach(Follower *follower);
/* Whether their copy is still being loaded. */
bool follower_waits(const Follower *follower);
/* Sends what was held back from a slow reader. */
void follower_catch_up(Follower *follower);

/* These are for the copy's own use: it is loaded; it can't be shown. */
void follower_show(Follower *follower);
void follower_let_go(Follower *follower);
