/* The database, kept off the event loop. Work goes to it as jobs, and comes back as jobs done.
 *
 * One thread writes: it takes all the jobs that are waiting, in order, and commits them together,
 * so the busier the server the more each sync is worth. Two more read, so that loading a long run
 * delays neither a write nor a leaderboard. Those take one job at a time, by their payers' turns.
 */
#pragma once

#include "server/base/agenda.h"
#include "server/base/secret.h"

#include <stdatomic.h>

typedef struct Database Database;
typedef struct Store Store;

/* The first member of a larger struct, which holds all that the work needs and all that it finds.
 * While the store has it, only `work` may touch that. */
typedef struct Job {
    /* On the store's thread. A write may be rolled back and run again. */
    void (*work)(struct Job *job, Database *database);
    /* Optional. On the loop, once a write is on disk or has failed. */
    void (*done)(struct Job *job);
    /* Frees the job: after `done`, unless somebody awaits it. NULL stands for free(). */
    void (*release)(struct Job *job);
    Payer payer; /* whom it is for; zeroed if it is the server's own */
    /* These four are for jobs that go through hub/journal.h. */
    bool must_be_kept;                /* it is tried until it works */
    bool needs_rooms;                 /* see journal_write_with_rooms */
    void (*delayed)(struct Job *job); /* optional: one that must be kept has first failed */
    size_t weight;                    /* roughly the bytes that it holds */

    Agenda *agenda;
    Task *waiter;
    atomic_bool abandoned; /* the one field that both threads use at once */
    bool finished, failed;
    Problem problem;
    Link link;
    Turn turn;
} Job;

/* Called from the store's threads when store_deliver has something to do. */
typedef void StoreAlarm(void *context);

/* NULL if the folder's database must be left alone. One that just can't be written opens all the
 * same, and each write tries it again. A new database keeps `token_key`; an old one replaces it. */
Store *store_open(const char *folder, uint8_t token_key[SECRET_KEY_BYTES], StoreAlarm *alarm,
                  void *context, Problem *problem);
/* Finishes the writes, delivers every job and frees the store. It takes NULL. */
void store_close(Store *store);

/* For starting up: lends a connection to read from, here and now, if there is a database. */
bool store_load(Store *store, void (*load)(void *context, Database *database), void *context,
                Problem *problem);

/* Without a store, or with too much waiting, the job fails before these return. */
void store_write(Store *store, Job *job);
void store_read(Store *store, Job *job);
/* For a read whose cost grows with the length of a run. */
void store_read_long(Store *store, Job *job);
/* These wait until the jobs so far are finished, and deliver them. */
void store_await_writes(Store *store);
void store_await_reads(Store *store);
/* On the loop: hands back the jobs that are finished. */
void store_deliver(Store *store);

/* Call before handing the job over. Once finished it wakes `waiter`, and lives until abandoned. */
void job_await(Job *job, Agenda *agenda, Task *waiter);
/* Hands a job back to its owner. A `failure` is why it was not done. */
void job_finish(Job *job, const char *failure);
/* Finished or not. A write goes ahead, but a read that hasn't begun is skipped. It takes NULL. */
void job_abandon(Job *job);
