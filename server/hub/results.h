/* How a room's run gets into the store: whose it is, which board it is for, and who is told. */
#pragma once

#include "server/hub/hub.h"

/* Stores a run that has just ended, and sends `saved`. */
void results_finish(Room *room);
/* Stores the run of a room that is about to close with nobody there. */
void results_salvage(Room *room);
/* A job for journal_write that keeps the run for good, and makes it this member's too. */
Job *results_keep(Member *member);
const char *results_id_of(const Job *job);
/* Why that job did nothing although the disk works, or NULL. */
const char *results_refusal(const Job *job);

/* For names that rows have stopped holding, as a Placing lists them. */
void results_release_names(Hub *hub, const Buffer *names);
/* Gives the names on the leaderboards to their holders again. */
void results_load_names(Hub *hub, Database *database);
