/* One table of a cup: its time, its tries, and the best of them.
 *
 * While a real-time game plays, its time is counted in its own ticks, so a slow link or a busy
 * server takes none away. The cup's clock counts the rest, but for bots that take turns. */
#pragma once

#include "server/cups/cup.h"

/* For the cup's present setup, with an entrant for each seat. It starts after that long. */
CupTable *cup_table_open(Cup *cup, Entrant *const entrants[], Time delay);
/* Its players must have stood up, and its viewers gone. */
void cup_table_close(CupTable *table);
/* Seats an entrant at their table. Its first frame waits for a flush. */
void cup_table_seat(Entrant *entrant);
/* Gives its entrants their results so far. Sort the standings next. */
void cup_table_report(const CupTable *table);

Time cup_table_time_left(const CupTable *table);
bool cup_table_is_solved(const CupTable *table);
/* Whether its player has nothing more to play for. */
bool cup_table_is_finished(const CupTable *table);
bool cup_table_may_try_again(const CupTable *table);
void cup_table_try_again(CupTable *table);
/* One tick in lockstep, which cup_table_refresh then shows. */
void cup_table_step(CupTable *table);
/* Stops it if its time is up, and shows what is new. `has_news` is for its notice. */
void cup_table_refresh(CupTable *table, bool has_news);
/* Stops it, and puts its best try back on it. */
void cup_table_finish(CupTable *table);
/* After that: whether it has a run that is its player's best. One may have been at an earlier
 * table. */
bool cup_table_has_best_run(const CupTable *table);

/* What the screen's frames say while it shows no table. */
void cup_table_amend_screen(const Cup *cup, FrameInfo *info);
