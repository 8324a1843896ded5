/* How a room's game moves forward: each seat's input comes from its people or from the autopilot,
 * and goes through the timeline. */
#pragma once

#include "server/rooms/room.h"

typedef enum {
    PLAY_MOVED,
    PLAY_STILL,    /* there was nothing to do, or the move was illegal */
    PLAY_THINKING, /* the autopilot needs more time: ask again */
} PlayResult;

void play_init(Room *room);
/* For a new run: marks it if no person will play it, and waits for a first key if one will. */
void play_begin(Room *room, bool has_players);
/* Only the waiting, which a run that has history doesn't do. */
void play_await_start(Room *room, bool has_players);
/* Ends that wait, and plays the first tick at once or after the room's countdown. */
void play_start(Room *room);

/* These two leave room_changed to the caller, who may play many ticks for one frame. */

/* One tick, or one move, from whatever is waiting. */
PlayResult play_advance(Room *room);
/* In a turn-based game: one move or hint, now. */
PlayResult play_move(Room *room, int seat, int action);
