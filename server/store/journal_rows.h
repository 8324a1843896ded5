/* The journal of live rooms, as it is on disk. A room is a description, its people, and entries
 * that each say "after this tick came these inputs", replacing whatever came after it before. */
#pragma once

#include "proto/protocol.h"
#include "server/store/store.h"

typedef enum {
    PART_PLAYER,
    PART_OWNER,       /* who may have a seat too */
    PART_CONTRIBUTOR, /* has pressed that seat's keys in this run */
    PART_EXCLUDED,    /* the name is their origin */
} Part;

typedef struct {
    Part part;
    Digest person, ticket;
    char name[NAME_SIZE];
    int seat;
    bool bot;
    View view;
} JournalPerson;

typedef struct {
    int after_tick, shown_tick;
    unsigned marks;
    const void *inputs;
    size_t size;
} JournalEntry;

/* What has changed in one room. */
typedef struct {
    Link link;
    int64_t room;
    int64_t replaces; /* a room to forget in the same step, or 0 */
    bool closed;      /* then there is nothing more */
    Buffer about;     /* if empty, it and the people are as before */
    JournalPerson *people;
    int people_count;
    JournalEntry entry;
    Buffer inputs; /* what the entry points to */
} JournalUpdate;

void journal_update_free(JournalUpdate *update);
void journal_rows_write(Database *database, const List *updates);
/* Deletes the entries of rooms that are gone. It reads them all, so it is for now and then. */
void journal_rows_sweep(Database *database);

/* Called in this order: every room, then everyone, then every entry, oldest first. */
typedef struct {
    void (*room)(void *context, int64_t room, const cJSON *about);
    void (*person)(void *context, int64_t room, const JournalPerson *person);
    void (*entry)(void *context, int64_t room, const JournalEntry *entry);
} JournalReader;

void journal_rows_read(Database *database, const JournalReader *reader, void *context);
