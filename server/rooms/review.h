/* The time machine for everyone but the owner: a playhead and a feed of one's own on the room's
 * history, while the game goes on for the rest. */
#pragma once

#include "server/rooms/room.h"

struct Review {
    Member *member;
    Link in_room;
    Playhead head;
    Feed feed;
    Task refresh;
};

void reviews_init(Room *room);

/* Starts a review if the member has none. */
void review_seek(Member *member, int tick);
/* Back to the room's present. Both do nothing to a member who isn't reviewing, and this one takes
 * NULL. */
void review_return(Member *member);
/* Ends it and leaves the member looking at nothing. */
void review_discard(Member *member);

/* History after `tick` is gone, so whoever is there returns to the present. */
void reviews_return_after(Room *room, int tick);

/* Where in history the member is looking. */
int review_tick_shown(const Member *member);
/* For a member of a room: their relay shows them that tick; or with -1, the present. */
void review_note_relayed(Member *member, int tick);
