/* How well someone is doing at a cup's table, in any game, and how to say so. */
#pragma once

#include "server/cups/cup.h"

/* That seat's, at the table's present tick. */
Result merit_result(const CupTable *table, const GameOutcome *outcome, int seat);
/* Its `merit` alone, which is quicker. */
int64_t merit_of(const CupTable *table, const GameOutcome *outcome, int seat);
/* Such as "3rd". Returns `text`. */
const char *merit_ordinal(int place, char text[RESULT_TEXT_SIZE]);
/* The bytes of as much of a name as fits that many columns, and half a line. */
int merit_short_name_size(const char *name, int most_columns);
/* A frame's `standing`: where they are in the round, or once that is over, in the cup. */
void merit_say_standing(const Cup *cup, const Entrant *entrant, char text[STANDING_SIZE]);
