/* What a game is doing. Nothing else writes a table's phase, and ../CODE.md has the picture.
 * The caller follows up with table_changed. */
#pragma once

#include "server/tables/table.h"

/* For a new run, or a history that has come back. One that players have yet to begin is ready. */
void phase_begin(Table *table, bool has_players);
/* At tick 0, after a countdown from that many seconds. */
void phase_start(Table *table, int countdown);
/* Its timer is due. Returns whether that only took a second off the countdown. */
bool phase_count_down(Table *table);
/* A tick has been played, or played back. */
void phase_note_tick(Table *table);
/* It is over until the next phase_begin, though its game may not be. */
void phase_end_time(Table *table);
/* At the tick shown. A pause there is the ending, if that tick is one. */
void phase_pause(Table *table);
/* Returns whether the next tick should wait a second. */
bool phase_resume(Table *table);

/* Whether time passes, so that keys count. */
static inline bool phase_is_moving(const Table *table)
{
    return table->phase.now == PHASE_COUNTDOWN || table->phase.now == PHASE_RUNNING;
}
