/* The time machine as the table's owner has it: what it does, everyone sees. */
#pragma once

#include "server/tables/table.h"

void time_machine_freeze(Table *table);
/* Freezes, and shows that tick. */
void time_machine_seek(Table *table, int tick);
/* Drops the history after the tick shown, and plays on. A replay drops nothing. */
void time_machine_resume(Table *table);
/* For a replay: it plays on from the tick shown, or from a few seconds before. */
void time_machine_play(Table *table, Playback playback);
/* Back to tick 0 with no history, and given `secrets`, with a new seed. A replay starts over. */
void time_machine_restart(Table *table, Secrets *secrets);
/* Three seconds before the loss of a life that the last few seconds had, or else before the end. */
int time_machine_retry_tick(const Table *table);
