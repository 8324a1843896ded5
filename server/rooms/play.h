/* Keys and ticks: how a room's game moves forward. */
#pragma once

#include "server/rooms/room.h"

typedef enum {
    PLAY_MOVED,
    PLAY_STILL, /* there was nothing to do */
} Progress;

void play_init(Room *room);
/* Sets the marks and the wait for a first key, for a run at tick 0. */
void play_begin(Room *room, unsigned marks, bool has_players);
/* Starts or stops the timer to suit the room's state. Call it after any change to that. */
void play_schedule(Room *room);
/* Holds the next tick back for a second, so that players can find their keys. */
void play_lead_in(Room *room);
void play_mark(Room *room, unsigned marks);

/* A player's key, in its usual spelling. One that makes no sense now is ignored. */
void play_key(Member *member, const char *key, KeyEvent event);
/* Releases one member's keys and vote; or everyone's, and whatever was about to be played. */
void play_let_go(Member *member);
void play_release_keys(Room *room);

void play_close_round(Room *room);
/* One tick, or one move, from whatever is waiting. Publishes nothing. */
Progress play_advance(Room *room);
