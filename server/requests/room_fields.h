/* The fields that several requests about rooms share. Reading one may refuse the request. */
#pragma once

#include "server/rooms/room.h"
#include "server/session/request.h"

/* The required `game` field, in the version that `rules` names, or else its newest. */
const Game *room_fields_read_game(Request *request);
/* `game` and what goes with it. The setup has no seed unless the caller chose one. */
bool room_fields_read_setup(Request *request, Setup *setup, int usual_seats);
/* The required `room` field, if the caller may go there. It may be asleep. */
Room *room_fields_read_room(Request *request);
/* The caller's own date, or else today's by UTC. */
void room_fields_read_day(Request *request, char day[DAY_SIZE]);
/* Whether neither the caller nor the host has chosen a `control`. */
bool room_fields_leaves_control(const Request *request);
Control room_fields_usual_control(const Request *request, bool is_party);
/* Whether it asks for a party, given that many seats. */
bool room_fields_wants_party(Request *request, int seats);
/* Changes those that the request names, and first gives a new party the server's defaults. */
void room_fields_read_settings(Request *request, Settings *settings, bool becomes_party);
/* Whether the request's `person` is their id, or without one that field is their name. */
bool room_fields_means(const Request *request, const char *field, const Person *person);
/* Whom it means in the caller's room; or NULL, and a refusal. */
Member *room_fields_read_member(Request *request, const char *field);
