/* Steps that several requests share on the way into a room. Each may refuse the request. */
#pragma once

#include "server/rooms/room.h"
#include "server/session/request.h"

/* The required `game` field, in the version that `rules` names, or else its first. */
const Game *room_entry_read_game(Request *request);
/* False while the room is still asleep: the handler is then called again. */
bool room_entry_await_waking(Request *request, Room *room);
/* Whether the budget for history lets the caller have another, or lets their room play on. */
bool room_entry_check_memory(Request *request);
bool room_entry_check_growth(Request *request);
/* Checks that the caller may open this room, and closes any waiting room that stands in its way.
 * A private room's plan loses its name. Call it last: once it says yes, the room must be made. */
bool room_entry_make_space(Request *request, RoomPlan *plan);
/* A new room, on the caller's account. */
Room *room_entry_open(Request *request, const RoomPlan *plan, const Run *run);
/* Moves the caller into the room, and says so in the reply. */
void room_entry_finish(Request *request, Room *room, Role role, View view);

/* `game` and what goes with it. The setup has no seed unless the caller chose one. */
bool room_entry_read_setup(Request *request, Setup *setup, int usual_seats);
Format room_entry_read_format(Request *request, const Format *usual);
/* Whether the request's `person` is their id, or without one that field is their name. */
bool room_entry_means(const Request *request, const char *field, const Person *person);
/* Whom it means in the caller's room; or NULL, and a refusal. */
Member *room_entry_read_member(Request *request, const char *field);
/* Whether the room would have that member as a player, given a seat. */
bool room_entry_may_play(Request *request, const Room *room, const Member *member);
