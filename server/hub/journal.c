#include "server/hub/journal.h"

#include "server/hub/journal_update.h"
#include "server/store/usage.h"

#include <stdlib.h>

#define BATCH_GAP (700 * MILLISECOND)
#define RETRY_GAP (2 * SECOND)
/* How soon after one batch with rooms a job can have another: a few times what writing them took.
 */
#define GAP_PER_ROOM (MILLISECOND / 4)

enum {
    WISHES_PER_BATCH = 16,
    /* With this many jobs unwritten, a user or an address has to wait. */
    MOST_OWED_BY_USER = 16,
    MOST_OWED_BY_ORIGIN = 64,
    /* Past these, or a payer's share of the first, jobs are refused. */
    MAX_WAITING_JOBS = 16384,
    MAX_WAITING_WEIGHT = 64 << 20,
    LEAST_WEIGHT = 2048,
};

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
    if (journal->wishes.count > 0 || (journal->jobs.last && !job_at(journal->jobs.last)->failed))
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
            turn_cancel(&job->turn);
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
    agenda_wake(&hub->agenda, &journal->debtors);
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

static void send_batch(Hub *hub, bool with_rooms, int wishes)
{
    Journal *journal = &hub->journal;
    Batch *batch = journal->batch = must_alloc(sizeof *batch);
    *batch = (Batch){.job = {.work = write_batch, .done = on_written, .release = free_batch},
                     .hub = hub,
                     .jobs = journal->jobs};
    journal->jobs = (List){0};
    while (journal->wishes.count > 0 && wishes-- > 0)
        list_append(&batch->jobs, &CONTAINER_OF(turns_take(&journal->wishes), Job, turn)->link);
    if (with_rooms) {
        Time gap = journal->stale.count * GAP_PER_ROOM;
        journal->rooms_due = hub->agenda.now + BATCH_GAP;
        journal->rooms_allowed = hub->agenda.now + min_time(gap, BATCH_GAP);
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
    if (with_rooms && hub->agenda.now < hub->journal.rooms_allowed)
        agenda_at(&hub->agenda, task, hub->journal.rooms_allowed);
    else
        send_batch(hub, with_rooms, WISHES_PER_BATCH);
}

void journal_open(Hub *hub)
{
    hub->journal.open = true;
    hub->journal.next_batch.run = on_next_batch;
    hub->journal.owed.lanes.salt = hub->journal.wishes.lanes.salt = hub->tickets.salt;
}

void journal_close(Hub *hub)
{
    Journal *journal = &hub->journal;
    if (!journal->open)
        return;
    store_await_writes(hub->store);
    journal->open = false;
    agenda_cancel(&hub->agenda, &journal->next_batch);
    if (journal->jobs.first || journal->wishes.count > 0 || has_room_news(journal))
        send_batch(hub, true, INT32_MAX);
    store_await_writes(hub->store);
    LIST_FOR_EACH (link, &journal->closed)
        free(CONTAINER_OF(link, ClosedRoom, link));
    journal->closed = (List){0};
    turns_free(&journal->owed);
    turns_free(&journal->wishes);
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
    bool in_order = job->must_be_kept || !job->work;
    Turns *turns = in_order ? &journal->owed : &journal->wishes;
    if (!journal->open) {
        job_finish(job, "this server keeps no runs");
    } else if (journal->jobs_weight >= MAX_WAITING_WEIGHT ||
               !turns_has_room(turns, &job->payer, MAX_WAITING_JOBS)) {
        job_finish(job,
                   journal_trouble(hub) ? journal_trouble(hub) : "the server's disk can't keep up");
    } else {
        journal->jobs_weight += job->weight + LEAST_WEIGHT;
        turns_add(turns, &job->turn, &job->payer);
        if (in_order)
            list_append(&journal->jobs, &job->link);
        schedule(hub);
    }
}

/* A disk that is failing holds nobody up: there is no telling how long they would wait. */
bool journal_is_owed_by(const Hub *hub, const Payer *payer)
{
    if (hub->journal.owed.count < MOST_OWED_BY_USER || journal_trouble(hub))
        return false;
    Usage usage = turns_usage(&hub->journal.owed, payer);
    return usage.user >= MOST_OWED_BY_USER || usage.origin >= MOST_OWED_BY_ORIGIN;
}

bool journal_has_news_of(const Hub *hub, const Payer *payer)
{
    return !journal_trouble(hub) && turns_usage(&hub->journal.owed, payer).user > 0;
}

void journal_write_with_rooms(Hub *hub, Job *job)
{
    job->needs_rooms = true;
    journal_write(hub, job);
}
