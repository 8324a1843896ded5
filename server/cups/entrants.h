/* Entering a cup and withdrawing from it, at any moment. */
#pragma once

#include "server/cups/cup.h"

/* The cup must admit that person, who must not be entered on another connection. They are seated
 * if they have a table or can have one, and its first frame waits for a flush. */
Entrant *entrants_enter(Cup *cup, Player *player);
/* Gives a table to someone who has none, if they are connected and the round has time left. */
void entrants_seat_latecomer(Cup *cup, Entrant *entrant);
/* They keep their table and their points. */
void entrants_withdraw(Cup *cup, Entrant *entrant);
/* They have come back, or are no longer expected. */
void entrants_end_excursion(Cup *cup, const Person *person);
/* Takes all of that user's people off the standings, until they enter again. Have them withdraw
 * next. */
void entrants_strike_off(Cup *cup, const Digest *user);
