/* Who is in a room, who sits where, and who is in charge. */
#pragma once

#include "server/rooms/room.h"

/* Whether one more could play. */
bool seating_has_place(const Room *room);

/* Leaves any other room first. A player needs seating_has_place. */
void seating_enter(Member *member, Room *room, Role role, View view);
void seating_enter_seat(Member *member, Room *room, int seat, View view);
/* These two enter the room, unless the member is in it. The first waits for a seat. The second
 * takes the place of a member who is cut off, and leaves that one a watcher. */
void seating_queue(Member *member, Room *room, View view);
void seating_take_over(Member *member, Member *former, View view);
/* Someone in the queue gets to share the owner's seat, whatever the room's control. */
void seating_admit(Member *member);
void seating_hand_over(Member *heir);
/* Follows every change of who is where: fills the seats and posts, and tells whoever is affected.
 */
void seating_settle(Room *room);
void seating_change_view(Member *member, View view);
/* Changes role or view within the member's own room. It leaves the queue. */
void seating_change(Member *member, Role role, View view);
/* Closes the room if that empties it. Also ends a preview. */
void seating_leave(Member *member);

void seating_set_cut_off(Member *member, bool cut_off);
/* The member has lost their connection, and keeps any place that they have. */
void seating_unplug(Member *member);
/* Puts a member with a new connection back in their place, if they have one. */
void seating_return(Member *member);

/* Gives a member without a connection the place that they had before a restart. */
void seating_restore(Member *member, Room *room, int seat, bool owner);

/* A switch to CONTROL_SEATS makes watchers of those who share a seat. */
void seating_set_control(Room *room, Control control);
