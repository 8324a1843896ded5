/* A table's clock: when it ticks, and that it doesn't drift. play.h says what a tick does. */
#pragma once

#include "server/tables/table.h"

/* Call it after any change, once the table is as it should be. It starts or stops the timers, shows
 * everyone what is new, and reports to the listener. */
void table_changed(Table *table, unsigned what);
/* The same, but cheaper, for a game in full flight that has only had one more tick. */
void table_ticked(Table *table, News news);

/* Counts the ticks from that long after now. */
void ticker_start_in(Table *table, Time delay);
/* Sets the timer for the tick after the one that has just been played, and says whether that is
 * overdue. A run that keeps falling behind for good is marked `slowed`. */
News ticker_aim_at_next(Table *table);
void ticker_charge_to(Table *table, const Payer *payer);
/* A table gets its ticks only in spare time while they keep costing much, or while its payer's
 * tables together take more than their share. So nobody slows any games but their own. A tick whose
 * picture was skipped is not whole, and can't make a table seem cheap. */
void ticker_note_cost(Table *table, Time cost, bool is_whole);
