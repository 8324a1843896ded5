/* How a room's run gets into the store: whose it is, which board it is for, and who is told. */
#pragma once

#include "server/rooms/member.h"
#include "server/store/runs.h"

typedef struct {
    Digest person;
    char name[NAME_SIZE];
    int seat;
} Contributor;

/* A zeroed Record is a new run's. */
typedef struct {
    char id[RUN_ID_SIZE]; /* of the history as it stands, once it has been sent to the store */
    bool ended_here;      /* by being played, not by being forked or opened at its end */
    char day[DAY_SIZE];   /* of a daily challenge */
    Digest challenger;    /* whose attempt at it this is */
    Contributor contributors[MAX_RUN_NAMES];
    int contributor_count;
} Record;

void record_add_presser(Record *record, const Digest *person, const char *name, int seat);
/* Credits the member with the run, and marks it if that makes a crowd or a second attempt. */
void record_note_press(Member *member);
/* The history is about to differ from any that was saved. */
void record_note_change(Room *room);
/* For a room that plays a stored run back. `id` is NULL if it came from a file. */
void record_adopt(Room *room, const char *id, const RunLabel *label);
/* Who played, seat by seat. */
Credits room_credits(const Room *room);

/* Stores a run that has just ended, and sends `saved`. */
void results_finish(Room *room);
/* Stores the run of a room that is about to close with nobody there. */
void results_salvage(Room *room);
/* A job for store_write that keeps the run for good, and makes it this member's too. */
Job *results_keep(Member *member);
const char *results_id_of(const Job *job);

/* Gives the names on the leaderboards to their holders again. */
void results_load_names(Hub *hub, Database *database);
