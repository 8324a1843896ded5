/* What must hold of a cup at every moment, and how to hold one still. */
#pragma once

#include "server/rooms/room.h"

void cups_check(const Room *room);
/* All that a crash must leave as it is. */
void cups_add_facts(const Cup *cup, Buffer *facts);
/* Lets it do what it owes, with no time passing. Returns whether anything was or is under way. */
bool cups_hold_still(Cup *cup);
void cups_let_go_on(Cup *cup);
