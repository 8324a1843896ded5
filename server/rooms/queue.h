/* Moving members between the queue and the seats, or in and out of a cup. The caller follows up
 * with seating_settle. */
#pragma once

#include "server/rooms/room.h"

enum { MAX_QUEUE = 100, EMPTIEST_SEAT = -2 };

/* At its end, unless they are in it already or it is full. */
void queue_join(Member *member);
/* From the queue, or from watching. In a cup they enter, whatever the seat. */
void queue_sit_down(Member *member, int seat);
/* Leaves a seat, the queue or the cup, or does nothing. */
void queue_stand_up(Member *member);
/* A watcher takes another member's seat or place. */
void queue_take_place(Member *member, Member *former);

/* Gives each free seat to the next in line. */
void queue_fill_seats(Room *room);
/* The same, and then all others in line who may play share the seats. */
void queue_seat_all(Room *room);
/* The next in line take the seats of those who `must_give_way`, and those go to the end of it.
 * They are told `why`, or the usual words if that is NULL. */
bool queue_rotate(Room *room, bool (*must_give_way)(const Member *player), const char *why);
/* Whether the room's `rotate` has that player give way after this round. */
bool queue_is_rotated_out(const Member *player);
