/* How a cup runs itself: a round, a break, the next round, the final and the podium. */
#pragma once

#include "server/cups/cup.h"

/* It waits for players. Its memory is the caller's, and the screen must outlast it. */
void stages_open(Cup *cup, Table *screen, Secrets *secrets, const CupListener *listener,
                 const CupPlan *plan);
/* Takes a new cup to where cup_to_json left one. A round that was under way is played again. */
void stages_restore(Cup *cup, People *people, const cJSON *fields);
/* Everyone must have withdrawn, and every viewer be at the screen. */
void stages_close(Cup *cup);

/* Begins the next round now: from waiting, a break or the podium. Someone must be present. */
void stages_go_on(Cup *cup);
/* In a break. Does nothing at any other stage. */
void stages_hold(Cup *cup, bool held);
/* One tick for every table, in lockstep. With `is_last`, they are then shown. False once the round
 * has no more to play. */
bool stages_step(Cup *cup, bool is_last);
/* The disk has the round that has just ended, or has failed. */
void stages_note_stored(Cup *cup);
/* Someone has come, gone or changed their name, or is now in charge. */
void stages_note_people(Cup *cup);
