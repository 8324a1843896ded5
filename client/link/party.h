/* What the client knows and asks about matches, queues and the people in a room. */
#pragma once

#include "client/link/client_state.h"

/* Makes a `create` or `configure` ask for a party, as far as it doesn't say otherwise. */
void party_add_defaults(cJSON *request);
/* On a server that others use, nobody steers a game from the lobby unasked. */
void party_guard_from_strangers(const ClientState *client, cJSON *create);
/* A `configure` for that game. It makes a party of a room that has company. */
cJSON *party_next_game_request(const ClientState *client, const cJSON *game);

/* The room's `match`, or NULL if it is no party. */
const cJSON *party_match(const ClientState *client);
/* Adds "ada 2 · bob 1 · first to 3", or nothing if there is no tally yet and no goal. */
void party_add_tally(Buffer *out, const ClientState *client);
/* The first name in the queue, or NULL. */
const char *party_next_up(const ClientState *client);
/* Our place in the queue from 1, or 0 if the room's event doesn't list us. */
int party_queue_place(const ClientState *client);
/* Who asks to steer the one-seat game that we own and play, or NULL. */
const char *party_asker(const ClientState *client);
