/* Who is in a room, where they are, and who is in charge. */
#pragma once

#include "server/rooms/queue.h"

/* Where a member can be, beside a seat, EMPTIEST_SEAT, and NO_SEAT for a watcher. */
enum { IN_QUEUE = -3, STAY_PUT = -4 };

/* Whether that member could sit down without waiting or asking. */
bool seating_has_place(const Room *room, const Member *member);

/* These two enter the room, and leave any other, unless the member is in it. The second takes the
 * place and the ownership that another member has, and leaves that one a watcher. */
void seating_move(Member *member, Room *room, int where, View view);
void seating_take_over(Member *member, Member *former, View view);
/* Whoever takes part gets no tiles. */
void seating_set_view(Member *member, View view);
void seating_hand_over(Member *heir);
/* Follows every change of who is where: fills the seats, finds an owner and a deputy, and tells
 * whoever it affects. */
void seating_settle(Room *room);
/* Tells the players if what they all may do has changed. seating_settle does this too. */
void seating_tell_rights(Room *room);
/* Closes the room if that empties it. Also ends a preview. */
void seating_leave(Member *member);

void seating_set_cut_off(Member *member, bool cut_off);
/* The member has lost their connection, and keeps any place that they have. */
void seating_unplug(Member *member);
/* Puts a member with a new connection back in their place, if they have one. */
void seating_return(Member *member);
/* Gives a member without a connection the place that they had before a restart. */
void seating_restore(Member *member, Room *room, int seat, bool owner);

/* Those in line come to share the seats; or under CONTROL_SEATS, sharers go back to it. */
void seating_set_control(Room *room, Control control);
