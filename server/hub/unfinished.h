/* Games that are left unfinished, and taken up again. A game that can rank is in one place at a
 * time: in a room, or waiting in the store. Every other copy of it is `rewound`. */
#pragma once

#include "server/hub/hub.h"

/* Whether nobody would be left to play the member's game on, if they left now. */
bool unfinished_depends_on(const Member *member);
/* Stores such a game, to wait for them, if that is `asked` or it has been stored already. Call it
 * before they leave it. */
void unfinished_keep(Member *member, bool asked);
/* Nobody can take or end one person's ranked game: it is stored for that person first. Call the
 * first before a member replaces their room's game, and the second when the seats may have changed
 * hands. */
void unfinished_keep_from(const Member *member);
void unfinished_guard(Room *room);

/* Someone's wish to continue a run. What they read from the disk may be stale by the time that they
 * open their room, so all the continuations on a run know when one of them has taken it. */
typedef struct {
    Link link;
    char run[RUN_ID_SIZE];
    bool taken;
} Continuation;

/* Call it before reading the run. The continuation must stay where it is until it is dropped. */
void unfinished_begin_continuing(Hub *hub, Continuation *continuation, const char *run);
void unfinished_end_continuing(Hub *hub, Continuation *continuation);
/* For a run that waited when it was read, in the slice in which its room opens. False if another
 * continuation was quicker. */
bool unfinished_take(Hub *hub, const Continuation *continuation);
