#include "tests/sim/disk.h"

#include "server/hub/restore.h"
#include "tests/support/require.h"

#include <uv.h>

static uv_sem_t news;

static void on_alarm(void *context)
{
    uv_sem_post(context);
}

void disk_open(Hub *hub, const char *folder)
{
    Problem problem;
    REQUIRE(uv_sem_init(&news, 0) == 0);
    hub->store = store_open(folder, hub->secrets.token_key, on_alarm, &news, &problem);
    REQUIRE(hub->store && store_load(hub->store, restore_hub, hub, &problem));
    journal_open(hub);
}

static void do_nothing(Job *job, Database *database)
{
    (void)job;
    (void)database;
}

static void leave_be(Job *job)
{
    (void)job;
}

/* Each thread works in order, so once an empty job is back, so are all before it. */
static void wait_for_thread(Store *store, void (*submit)(Store *store, Job *job))
{
    Job last = {.work = do_nothing, .release = leave_be};
    submit(store, &last);
    while (!last.finished) {
        uv_sem_wait(&news);
        store_deliver(store);
    }
}

void disk_catch_up(Hub *hub)
{
    if (!hub->store)
        return;
    wait_for_thread(hub->store, store_write);
    wait_for_thread(hub->store, store_read);
}

void disk_close(Hub *hub)
{
    Store *store = hub->store;
    if (!store)
        return;
    journal_close(hub);
    hub->store = NULL;
    store_close(store);
    uv_sem_destroy(&news);
}
