/* How a table's game moves forward: each seat's input comes from its people or from the autopilot,
 * and goes through the timeline. */
#pragma once

#include "server/tables/table.h"

typedef enum {
    PLAY_MOVED,
    PLAY_STILL,    /* there was nothing to do, or the move was illegal */
    PLAY_THINKING, /* the autopilot needs more time: ask again */
} PlayResult;

void play_init(Table *table);
/* For a new run: marks it if no person will play it, and waits for a first key if one will. */
void play_begin(Table *table, bool has_players);
/* Ends that wait, and plays the first tick at once or after the table's countdown. */
void play_start(Table *table);
/* Ends the game where it stands. */
void play_end_time(Table *table);

/* These leave table_changed to the caller, who may play many ticks for one frame. */

/* Counts down from tick 0 for that long, and then plays as far as `last_tick`, unless that is 0. */
void play_start_in(Table *table, Time delay, int last_tick);
/* One tick, or one move, from whatever is waiting. */
PlayResult play_advance(Table *table);
/* In a turn-based game: one move or hint, now. */
PlayResult play_move(Table *table, int seat, int action);
