/* Steps that several requests share on the way into a room. Each may refuse the request. */
#pragma once

#include "server/rooms/room.h"
#include "server/session/request.h"

/* The required `game` field, in the version that `rules` names, or else its newest. */
const Game *room_entry_read_game(Request *request);
/* False while the room is still asleep: the handler is then called again. */
bool room_entry_await_waking(Request *request, Room *room);
/* Whether the budget for history lets the caller have another, or lets their room play on. */
bool room_entry_check_memory(Request *request);
bool room_entry_check_growth(Request *request);
/* Checks that the caller may open this room, and closes any waiting room that stands in its way.
 * `name` may be NULL, and a private room ignores it. Call it last: once it says yes, the room must
 * be made. */
bool room_entry_make_space(Request *request, const char *name, const Settings *settings);
/* A new room, on the caller's account. */
Room *room_entry_open(Request *request, const char *name, const Settings *settings, const Run *run);
/* Moves the caller into the room, and says so in the reply. */
void room_entry_finish(Request *request, Room *room, int seat, View view);

/* `game` and what goes with it. The setup has no seed unless the caller chose one. */
bool room_entry_read_setup(Request *request, Setup *setup, int usual_seats);
Control room_entry_usual_control(const Request *request, bool is_party);
/* Whether it asks for a party, given that many seats. */
bool room_entry_wants_party(Request *request, int seats);
/* Changes those that the request names, and first gives a new party the server's defaults. */
void room_entry_read_settings(Request *request, Settings *settings, bool becomes_party);
/* Whether the request's `person` is their id, or without one that field is their name. */
bool room_entry_means(const Request *request, const char *field, const Person *person);
/* Whom it means in the caller's room; or NULL, and a refusal. */
Member *room_entry_read_member(Request *request, const char *field);
