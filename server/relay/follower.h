/* Watching a relay's copy of a room, and scrubbing through it in private. */
#pragma once

#include "server/relay/mirror.h"

typedef struct Follower Follower;

typedef struct {
    void (*shown)(Follower *follower);    /* a copy that had to be loaded now has their picture */
    void (*returned)(Follower *follower); /* their review has ended */
    /* They follow nothing any more. */
    void (*failed)(Follower *follower, const char *why);
} FollowerEvents;

/* Someone who watches a copy. Start with the first three fields. */
struct Follower {
    const FollowerEvents *events;
    Reader *reader;
    Outlet *outlet;
    Mirror *mirror; /* or NULL */
    Link link;
    View view;
    MirrorReview *review;
};

void follower_attach(Follower *follower, Mirror *mirror, View view);
/* It does nothing if they follow nothing. */
void follower_detach(Follower *follower);
/* Whether their copy is still being loaded. */
bool follower_waits(const Follower *follower);
/* Sends what was held back from a slow reader. */
void follower_catch_up(Follower *follower);
int follower_tick(const Follower *follower);
/* Shows them that tick in private, or the present again. */
void follower_seek(Follower *follower, int tick);
void follower_return(Follower *follower);

/* These are for the copy's own use: it is loaded; it can't be shown; its history is about to be
 * cut. */
void follower_show(Follower *follower);
void follower_let_go(Follower *follower);
void followers_return_after(Mirror *mirror, int tick);
