#include "server/hub/journal.h"

#include "server/hub/journal_update.h"
#include "server/store/usage.h"

#include <stdlib.h>

#define BATCH_GAP (700 * MILLISECOND)
#define RETRY_GAP (2 * SECOND)

typedef struct {
    Link link;
    int64_t id, first_batch;
} ClosedRoom;

struct Batch {
    Job job;
    Hub *hub;
    int64_t number; /* 0 if it has only jobs */
    List jobs, updates, closed;
    int64_t disk_bytes;
};

static Job *job_at(Link *link)
{
    return CONTAINER_OF(link, Job, link);
}

static HubRoom *stale_room_at(Link *link)
{
    return CONTAINER_OF(link, HubRoom, position.in_stale);
}

/* Rooms are deleted last, so that blocks which a fork or a run takes over stay where they are. */
static void write_batch(Job *job, Database *database)
{
    Batch *batch = (Batch *)job;
    LIST_FOR_EACH (link, &batch->jobs)
        if (job_at(link)->work)
            job_at(link)->work(job_at(link), database);
    LIST_FOR_EACH (link, &batch->updates)
        journal_rows_write(database, CONTAINER_OF(link, JournalUpdate, link));
    LIST_FOR_EACH (link, &batch->closed)
        journal_rows_delete(database, CONTAINER_OF(link, ClosedRoom, link)->id);
    batch->disk_bytes = usage_total(database);
}

static void free_batch(Job *job)
{
    LIST_FOR_EACH (link, &((Batch *)job)->updates)
        journal_update_free(CONTAINER_OF(link, JournalUpdate, link));
    free(job);
}

static bool has_room_news(const Journal *journal)
{
    return journal->stale.first || journal->closed.first;
}

/* A new job goes at once, since someone waits for it. Those that have failed wait for the rooms. */
static void schedule(Hub *hub)
{
    Journal *journal = &hub->journal;
    Agenda *agenda = &hub->agenda;
    if (journal->batch || !journal->open)
        return;
    if (journal->jobs.last && !job_at(journal->jobs.last)->failed)
        agenda_soon(agenda, &journal->next_batch);
    else if ((journal->jobs.first || has_room_news(journal)) &&
             !agenda_holds(agenda, &journal->next_batch))
        agenda_at(agenda, &journal->next_batch, journal->rooms_due);
}

static void settle_rooms(Journal *journal, Batch *batch)
{
    if (!batch->job.failed && batch->number)
        journal->last_written = batch->number;
    LIST_FOR_EACH (link, &journal->stale)
        if (batch->number && stale_room_at(link)->position.history_due <= journal->last_written)
            list_remove(&journal->stale, link);
    LIST_FOR_EACH (link, &batch->closed) {
        ClosedRoom *closed = CONTAINER_OF(link, ClosedRoom, link);
        if (batch->job.failed && closed->first_batch <= journal->last_written)
            list_append(&journal->closed, link);
        else
            free(closed);
    }
}

/* Those that are to be tried again stay ahead of the jobs that have come since. */
static void settle_jobs(Journal *journal, Batch *batch)
{
    const char *failure = batch->job.failed ? batch->job.problem.text : NULL;
    List later = journal->jobs;
    journal->jobs = (List){0};
    LIST_FOR_EACH (link, &batch->jobs) {
        Job *job = job_at(link);
        bool first_failure = failure && !job->failed;
        job->failed = failure;
        if (!failure || !job->must_be_kept || !journal->open) {
            journal->jobs_weight -= job->weight + LEAST_WEIGHT;
            job_finish(job, failure);
            continue;
        }
        job->problem = batch->job.problem;
        list_append(&journal->jobs, link);
        if (first_failure && job->delayed)
            job->delayed(job);
    }
    LIST_FOR_EACH (link, &later)
        list_append(&journal->jobs, link);
}

static void on_written(Job *job)
{
    Batch *batch = (Batch *)job;
    Hub *hub = batch->hub;
    Journal *journal = &hub->journal;
    journal->trouble = job->failed ? job->problem : (Problem){0};
    if (!job->failed)
        journal->disk_bytes = batch->disk_bytes;
    else if (batch->number)
        journal->rooms_due = hub->agenda.now + RETRY_GAP;
    settle_rooms(journal, batch);
    settle_jobs(journal, batch);
    journal->batch = NULL;
    schedule(hub);
}

/* All in one slice, or the disk could get half of something that happened meanwhile. */
static void take_rooms(Journal *journal, Batch *batch)
{
    batch->number = ++journal->last_batch;
    LIST_FOR_EACH (link, &journal->stale) {
        JournalPosition *position = &stale_room_at(link)->position;
        if (!position->id) {
            position->id = ++journal->last_id;
            position->first_batch = position->details_due = batch->number;
        }
        JournalUpdate *update = journal_update_of(&stale_room_at(link)->room,
                                                  position->details_due > journal->last_written);
        list_append(&batch->updates, &update->link);
    }
    batch->closed = journal->closed;
    journal->closed = (List){0};
}

static void send_batch(Hub *hub, bool with_rooms)
{
    Journal *journal = &hub->journal;
    Batch *batch = journal->batch = must_alloc(sizeof *batch);
    *batch = (Batch){.job = {.work = write_batch, .done = on_written, .release = free_batch},
                     .hub = hub,
                     .jobs = journal->jobs};
    journal->jobs = (List){0};
    if (with_rooms) {
        journal->rooms_due = hub->agenda.now + BATCH_GAP;
        take_rooms(journal, batch);
    }
    store_write(hub->store, &batch->job);
}

static void on_next_batch(Task *task)
{
    Hub *hub = CONTAINER_OF(task, Hub, journal.next_batch);
    bool with_rooms = hub->agenda.now >= hub->journal.rooms_due;
    LIST_FOR_EACH (link, &hub->journal.jobs)
        with_rooms |= job_at(link)->needs_rooms;
    send_batch(hub, with_rooms);
}

void journal_open(Hub *hub)
{
    hub->journal.open = true;
    hub->journal.next_batch.run = on_next_batch;
}

void journal_close(Hub *hub)
{
    Journal *journal = &hub->journal;
    if (!journal->open)
        return;
    store_await_writes(hub->store);
    journal->open = false;
    agenda_cancel(&hub->agenda, &journal->next_batch);
    if (journal->jobs.first || has_room_news(journal))
        send_batch(hub, true);
    store_await_writes(hub->store);
    LIST_FOR_EACH (link, &journal->closed)
        free(CONTAINER_OF(link, ClosedRoom, link));
    journal->closed = (List){0};
}

const char *journal_trouble(const Hub *hub)
{
    return hub->journal.trouble.text[0] ? hub->journal.trouble.text : NULL;
}

void journal_note_change(Room *room, unsigned what)
{
    Hub *hub = hub_of(room->context);
    Journal *journal = &hub->journal;
    JournalPosition *position = &hub_room_of(room)->position;
    if (!journal->open || what == CHANGED_AUDIENCE || hub_room_of(room)->sleep)
        return;
    position->history_due = journal->last_batch + 1;
    if (what != CHANGED_PLAY)
        position->details_due = position->history_due;
    if (list_holds(&journal->stale, &position->in_stale))
        return;
    list_append(&journal->stale, &position->in_stale);
    schedule(hub);
}

void journal_note_closed(Room *room)
{
    Hub *hub = hub_of(room->context);
    Journal *journal = &hub->journal;
    JournalPosition *position = &hub_room_of(room)->position;
    if (list_holds(&journal->stale, &position->in_stale))
        list_remove(&journal->stale, &position->in_stale);
    if (!journal->open || !position->id)
        return;
    ClosedRoom *closed = must_alloc(sizeof *closed);
    *closed = (ClosedRoom){.id = position->id, .first_batch = position->first_batch};
    list_append(&journal->closed, &closed->link);
    schedule(hub);
}

void journal_write(Hub *hub, Job *job)
{
    Journal *journal = &hub->journal;
    if (!journal->open) {
        job_finish(job, "this server keeps no runs");
    } else if (journal->jobs_weight >= MAX_WAITING_WEIGHT) {
        job_finish(job,
                   journal_trouble(hub) ? journal_trouble(hub) : "the server's disk can't keep up");
    } else {
        journal->jobs_weight += job->weight + LEAST_WEIGHT;
        list_append(&journal->jobs, &job->link);
        schedule(hub);
    }
}

void journal_write_with_rooms(Hub *hub, Job *job)
{
    job->needs_rooms = true;
    journal_write(hub, job);
}
