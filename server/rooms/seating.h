/* Who is in a room, who sits where, and who is in charge. */
#pragma once

#include "server/rooms/room.h"

/* Whether one more could play. */
bool seating_has_place(const Room *room);

/* Leaves any other room first. A player needs seating_has_place. */
void seating_enter(Member *member, Room *room, Role role, View view);
/* Changes role or view within the member's own room. */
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
