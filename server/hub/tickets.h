/* The life of a member: from a first hello, through any number of connections, until they leave or
 * their ticket expires. */
#pragma once

#include "server/hub/hub.h"

/* How long a place is kept for someone who is cut off. */
#define TICKET_LIFE (600 * SECOND)

/* Not connected yet. It takes over a hold on the person. */
Member *tickets_issue(Hub *hub, Person *person, const Digest *ticket);
/* The member that this user got that ticket for, or NULL. */
Member *tickets_find(Hub *hub, const Digest *user, const Digest *ticket);
/* The same person under another ticket, if they are cut off and the room keeps a place for them. */
Member *tickets_find_former_self(const Room *room, const Member *member);
/* The same, or else one of their other connections that has a place there. */
Member *tickets_find_other_self(const Room *room, const Member *member);
/* Takes the member out of any room, and frees them. */
void tickets_end(Member *member);

/* Returns to any place that was kept. */
void tickets_connect(Member *member, Outlet *outlet, const Origin *origin);
/* Gives up the connection and nothing else, so that another can take over at once. */
void tickets_unplug(Member *member);
/* Ends the ticket, unless a room waits for its member. */
void tickets_disconnect(Member *member);

/* Starts the wait for a member that has a place but no connection. */
void tickets_await(Member *member);
/* For a member who is about to go on an excursion. Any place of theirs goes to a placeholder, who
 * is waited for as if cut off for as long as the excursion lasts. */
void tickets_leave_placeholder(Member *member);
/* Ends that wait, and the ticket. If the room holds nobody else, its game is stored. In a
 * sleeping room that follows once it has woken. */
void tickets_give_up(Member *member);
/* Closes a room that is awake and only waits, by ending its tickets. Its run is stored. */
void tickets_abandon_room(Room *room);
/* Ends the wait for the room's members who have lost their seats: watchers aren't waited for. */
void tickets_end_unseated(Room *room);
/* The member at a link of the hub's `waiting`. */
Member *tickets_waiting_member(Link *link);
