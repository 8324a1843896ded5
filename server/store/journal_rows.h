/* The journal of live rooms, as it is on disk. A room is a description, its people, and its
 * history. */
#pragma once

#include "proto/frame.h"
#include "server/history/credits.h"
#include "server/history/input_log.h"
#include "server/store/store.h"

typedef enum {
    PART_PLAYER,
    PART_OWNER,       /* who may have a seat too */
    PART_CONTRIBUTOR, /* has pressed that seat's keys in this run */
    PART_KICKED,      /* their name follows a space, before which old rows have an address */
    PART_MUTED,       /* likewise */
    PART_QUEUED,      /* in the order of the queue. An owner may be listed here too */
} Part;

typedef struct {
    Part part;
    Digest user, ticket;
    char id[PERSON_ID_SIZE]; /* "" before version 3 */
    char name[2 * NAME_SIZE];
    int seat;
    bool bot;
    View view;
} JournalPerson;

/* A room as it stands. */
typedef struct {
    Link link;
    int64_t room;
    Buffer about; /* if empty, it and the people are as before */
    JournalPerson *people;
    int people_count;
    InputLog log;
    FrameInfo shown; /* its tick, marks, status, scores and time played are kept */
} JournalUpdate;

void journal_update_free(JournalUpdate *update);
void journal_rows_write(Database *database, const JournalUpdate *update);
void journal_rows_delete(Database *database, int64_t room);

/* Called for every room, and then for everyone. `shown` has no seats if its scores are unknown. */
typedef struct {
    void (*room)(void *context, int64_t room, const cJSON *about, const FrameInfo *shown);
    void (*person)(void *context, int64_t room, const JournalPerson *person);
} JournalReader;

void journal_rows_read(Database *database, const JournalReader *reader, void *context);
/* Fills an empty log. False if the history is damaged; the log then has its good part. */
bool journal_rows_load_history(Database *database, int64_t room, const Game *game, InputLog *log);
