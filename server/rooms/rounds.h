/* From one round to the next: the tally moves on, the queue takes its turn, and the game may
 * change. The people and their chat stay. */
#pragma once

#include "server/rooms/room.h"

/* Where nobody chose a number, a party has a seat for each person, as far as its game allows, and
 * at least four for a contest, or two for a team or a duel. They are counted before each round. */
int rounds_seats_for(const Setup *setup, int people);
/* Does that now, with so many about to sit down, if the round has yet to begin. */
void rounds_count_seats(Room *room, int newcomers);
/* Does it soon, after people have come or gone. */
void rounds_note_people(Room *room);
/* With a new seed, or with `fresh` unset the same round again. */
void rounds_restart(Room *room, bool fresh);
/* With any game. The setup has its seed. */
void rounds_next_game(Room *room, const Setup *setup, bool seed_chosen);
