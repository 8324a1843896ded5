/* How a room's game moves forward: each seat's input comes from its people or from the autopilot,
 * and goes through the timeline. Nothing here publishes a frame. */
#pragma once

#include "server/rooms/room.h"

typedef enum {
    PLAY_MOVED,
    PLAY_STILL,    /* there was nothing to do, or the move was illegal */
    PLAY_THINKING, /* the autopilot needs more time: ask again */
} Progress;

/* Sets the marks and the wait for a first key, for a run at tick 0. */
void play_begin(Room *room, unsigned marks, bool has_players);

/* One tick, or one move, from whatever is waiting. */
Progress play_advance(Room *room);
/* In a turn-based game: one move or hint, now. */
Progress play_move(Room *room, int seat, int action);
/* In a turn-based game: whether a vote or the autopilot has a move to make. */
bool play_has_turn_to_make(const Room *room);
