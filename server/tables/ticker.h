/* A table's clock: when it ticks, and that it doesn't drift. play.h says what a tick does. */
#pragma once

#include "server/tables/table.h"

/* Call it after any change, once the table is as it should be. It starts or stops the timers, shows
 * everyone what is new, and reports to the listener. */
void table_changed(Table *table, unsigned what);

/* Counts the ticks from that long after now. */
void ticker_start_in(Table *table, Time delay);
/* Sets the timer for the tick after the one that has just been played. */
void ticker_aim_at_next(Table *table);
/* A table whose ticks keep costing much gets them only in spare time, and so slows only itself. */
void ticker_note_cost(Table *table, Time cost);
