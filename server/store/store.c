#include "server/store/store.h"

#include "server/store/schema.h"
#include "server/store/writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Past this, or past a payer's share of it, jobs are refused rather than kept waiting. */
enum { MAX_WAITING_JOBS = 32768 };

typedef struct {
    Store *store;
    pthread_t thread;
    pthread_cond_t wanted;
    Turns jobs;
    int unfinished; /* those that wait, and those in hand */
} Queue;

struct Store {
    Writer writer;
    StoreAlarm *alarm;
    void *context;

    pthread_mutex_t lock; /* guards all that follows */
    Queue writes, reads, long_reads;
    pthread_cond_t handed_back;
    List finished;
    bool closing;
};

static void release(Job *job)
{
    if (job->release)
        job->release(job);
    else
        free(job);
}

static Job *job_of(Link *link)
{
    return CONTAINER_OF(link, Job, link);
}

static void move_first(List *from, List *to)
{
    Link *link = from->first;
    list_remove(from, link);
    list_append(to, link);
}

static void move_next(Queue *queue, List *to)
{
    list_append(to, &CONTAINER_OF(turns_take(&queue->jobs), Job, turn)->link);
}

/* Waits for jobs. There are none only when the store is closing. */
static List take(Queue *queue, int most)
{
    Store *store = queue->store;
    List taken = {0};
    pthread_mutex_lock(&store->lock);
    while (queue->jobs.count == 0 && !store->closing)
        pthread_cond_wait(&queue->wanted, &store->lock);
    while (queue->jobs.count > 0 && taken.count < most)
        move_next(queue, &taken);
    pthread_mutex_unlock(&store->lock);
    return taken;
}

static void hand_back(Queue *queue, List *jobs)
{
    Store *store = queue->store;
    pthread_mutex_lock(&store->lock);
    queue->unfinished -= jobs->count;
    pthread_cond_signal(&store->handed_back);
    while (jobs->first)
        move_first(jobs, &store->finished);
    pthread_mutex_unlock(&store->lock);
    store->alarm(store->context);
}

static void *write_jobs(void *context)
{
    Queue *queue = context;
    Store *store = queue->store;
    for (List jobs; (jobs = take(queue, INT32_MAX)).first; hand_back(queue, &jobs))
        writer_commit(&store->writer, &jobs);
    return NULL;
}

/* A connection per job costs little, and always suits the state that the disk is in. */
static void *read_jobs(void *context)
{
    Queue *queue = context;
    Store *store = queue->store;
    Database copy = {0};
    for (List jobs; (jobs = take(queue, 1)).first; hand_back(queue, &jobs)) {
        Job *job = job_of(jobs.first);
        if (job->abandoned)
            continue;
        Database file;
        Database *database = schema_open_to_read(&file, &copy, store->writer.path.bytes);
        if (!database->error)
            job->work(job, database);
        job->failed = database->error;
        job->problem = database->problem;
        database_close(&file);
    }
    database_close(&copy);
    return NULL;
}

static void start(Store *store, Queue *queue, void *(*run)(void *))
{
    queue->store = store;
    memcpy(&queue->jobs.lanes.salt, store->writer.token_key, sizeof(uint64_t));
    if (pthread_cond_init(&queue->wanted, NULL) || pthread_create(&queue->thread, NULL, run, queue))
        abort();
}

Store *store_open(const char *folder, uint8_t token_key[SECRET_KEY_BYTES], StoreAlarm *alarm,
                  void *context, Problem *problem)
{
    Store *store = must_alloc(sizeof *store);
    if (!writer_open(&store->writer, folder, token_key, problem)) {
        free(store);
        return NULL;
    }
    store->alarm = alarm;
    store->context = context;
    pthread_mutex_init(&store->lock, NULL);
    pthread_cond_init(&store->handed_back, NULL);
    start(store, &store->writes, write_jobs);
    start(store, &store->reads, read_jobs);
    start(store, &store->long_reads, read_jobs);
    return store;
}

bool store_load(Store *store, void (*load)(void *context, Database *database), void *context,
                Problem *problem)
{
    return writer_load(&store->writer, load, context, problem);
}

void job_finish(Job *job, const char *failure)
{
    if (failure) {
        job->failed = true;
        problem_set(&job->problem, "%s", failure);
    }
    job->finished = true;
    if (job->done)
        job->done(job);
    if (job->waiter)
        agenda_soon(job->agenda, job->waiter);
    else
        release(job);
}

static bool enqueue(Queue *queue, Job *job)
{
    Store *store = queue->store;
    pthread_mutex_lock(&store->lock);
    bool fits = turns_has_room(&queue->jobs, &job->payer, MAX_WAITING_JOBS) && !store->closing;
    if (fits) {
        turns_add(&queue->jobs, &job->turn, &job->payer);
        queue->unfinished++;
        pthread_cond_signal(&queue->wanted);
    }
    pthread_mutex_unlock(&store->lock);
    return fits;
}

static void submit(Queue *queue, Job *job)
{
    job->finished = job->failed = false;
    if (!queue)
        job_finish(job, "this server keeps no runs");
    else if (!enqueue(queue, job))
        job_finish(job, "the server's disk can't keep up");
}

void store_write(Store *store, Job *job)
{
    submit(store ? &store->writes : NULL, job);
}

void store_read(Store *store, Job *job)
{
    submit(store ? &store->reads : NULL, job);
}

void store_read_long(Store *store, Job *job)
{
    submit(store ? &store->long_reads : NULL, job);
}

static void await_queue(Queue *queue)
{
    Store *store = queue->store;
    pthread_mutex_lock(&store->lock);
    while (queue->unfinished > 0)
        pthread_cond_wait(&store->handed_back, &store->lock);
    pthread_mutex_unlock(&store->lock);
    store_deliver(store);
}

void store_await_writes(Store *store)
{
    await_queue(&store->writes);
}

void store_await_reads(Store *store)
{
    await_queue(&store->reads);
    await_queue(&store->long_reads);
}

void store_deliver(Store *store)
{
    pthread_mutex_lock(&store->lock);
    List jobs = store->finished;
    store->finished = (List){0};
    pthread_mutex_unlock(&store->lock);
    LIST_FOR_EACH (link, &jobs)
        job_finish(job_of(link), NULL);
}

void store_close(Store *store)
{
    if (!store)
        return;
    pthread_mutex_lock(&store->lock);
    store->closing = true;
    Queue *queues[] = {&store->writes, &store->reads, &store->long_reads};
    List unread = {0};
    for (int i = 0; i < COUNT_OF(queues); i++) {
        while (queues[i] != &store->writes && queues[i]->jobs.count > 0)
            move_next(queues[i], &unread);
        pthread_cond_signal(&queues[i]->wanted);
    }
    pthread_mutex_unlock(&store->lock);
    for (int i = 0; i < COUNT_OF(queues); i++) {
        pthread_join(queues[i]->thread, NULL);
        turns_free(&queues[i]->jobs);
    }
    store_deliver(store);
    LIST_FOR_EACH (link, &unread)
        job_finish(job_of(link), "the server is shutting down");
    writer_close(&store->writer);
    free(store);
}

void job_await(Job *job, Agenda *agenda, Task *waiter)
{
    job->agenda = agenda;
    job->waiter = waiter;
}

void job_abandon(Job *job)
{
    if (job && job->finished) {
        release(job);
    } else if (job) {
        job->waiter = NULL;
        job->abandoned = true;
    }
}
