/* How a room's run gets into the store: whose it is, which board it is for, and who is told. */
#pragma once

#include "server/hub/hub.h"
#include "server/store/boards.h"

/* Stores a run that has just ended, and sends `saved`. */
void results_finish(Room *room);
typedef enum { CUP_RUN_OTHER, CUP_RUN_BEST, CUP_RUN_WINNER } CupRunPlace;
/* The same for one of a cup's tables, whether or not its game has ended. The best of them is
 * listed as the room's round. */
void results_store_cup_run(Room *room, Table *table, const Person *player, CupRunPlace place);
/* Stores the run of a room that is about to close with nobody there. */
void results_salvage(Room *room);
/* Stores an unfinished game, to wait for its players. The member who is leaving it, if there is
 * one, is told should that fail. */
void results_keep_unfinished(Room *room, const Member *leaver);

/* A job for journal_write, which keeps the run that the member sees for those KEPT reasons. It is
 * on the member's share, but no more theirs than it was. */
Job *results_store(const Member *member, unsigned kept);
const char *results_id_of(const Job *job);
/* Why that job did nothing although the disk works, or NULL. */
const char *results_refusal(const Job *job);

/* Adds it as that field, if there is one. */
void results_add_best(cJSON *fields, const char *name, const PersonalBest *best);

/* For names that rows have stopped holding, as a Placing lists them. */
void results_release_names(Hub *hub, const Buffer *names);
/* Gives the names on the leaderboards to their holders again. */
void results_load_names(Hub *hub, Database *database);
