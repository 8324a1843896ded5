/* Finds the game that a user has riding on a seed: one that can still rank, be it in a room or
 * waiting in the store. A seed that was drawn has one such game at most, and a daily seed has one
 * for each challenger. */
#pragma once

#include "server/hub/hub.h"
#include "server/store/unfinished_runs.h"

/* Keeps a room findable by its seed. Call the first after any change of its run. */
void stakes_note_room(Room *room);
void stakes_forget_room(Room *room);
/* The room whose game on that seed is, or could come to be, that user's; or NULL. */
Room *stakes_find_room(const Hub *hub, const Setup *setup, const Digest *user);

/* What the store calls a stake in that setup's seed. */
void stakes_name(const Setup *setup, char stake[STAKE_SIZE]);
void stakes_add_waiting(Hub *hub, const StakeRow *row);
void stakes_forget_waiting(Hub *hub, const StakeRow *row);
/* The id of that user's run which waits, or NULL. */
const char *stakes_find_waiting(const Hub *hub, const Setup *setup, const Digest *user);
/* Whether anyone at all has a game riding on that seed. */
bool stakes_exist(const Hub *hub, const Setup *setup);
/* For a run that waited, and is about to have a room again. */
void stakes_take_up(Hub *hub, Run *run);

/* As run_inform, for that user's game on the seed, wherever it is. */
void stakes_inform(Hub *hub, const Setup *setup, const Payer *who);

void stakes_load(Hub *hub, Database *database);
