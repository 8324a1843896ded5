/* A room's seats, and the queue for them. These only move people. The caller follows up with
 * seating_settle. */
#pragma once

#include "server/rooms/room.h"

enum { MAX_QUEUE = 100 };

/* The lowest of the seats with the fewest players. */
int seats_emptiest(const Room *room);
bool seats_any_free(const Room *room);

/* It takes the member out of the queue. */
void seats_sit_down(Member *member, int number);
/* A player's hands leave the controls, for now or for good. Without any, the room freezes. */
void seats_step_away(Member *member);
/* Leaves a seat or the queue, or does nothing. */
void seats_stand_up(Member *member);
void seats_mark_if_bot(const Member *member);

/* At its end, unless they are in it already. */
void seats_join_queue(Member *member);
/* The first in the queue who could play now, or NULL. */
Member *seats_next_in_queue(const Room *room);
/* Gives each free seat to the next in the queue. */
void seats_fill(Room *room);
/* The next in the queue, if there is one, takes this player's seat. */
bool seats_give_way(Member *player);
