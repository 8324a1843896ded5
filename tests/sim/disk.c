#include "tests/sim/disk.h"

#include "server/hub/naming.h"
#include "server/hub/restore.h"
#include "server/hub/sleep.h"
#include "server/store/database.h"
#include "tests/support/require.h"

#include <signal.h>
#include <sys/resource.h>

static void ignore_alarm(void *context)
{
    (void)context;
}

void disk_open(Hub *hub, const char *folder)
{
    Problem problem;
    hub->store = store_open(folder, hub->secrets.token_key, ignore_alarm, NULL, &problem);
    REQUIRE(hub->store && store_load(hub->store, restore_hub, hub, &problem));
    journal_open(hub);
}

void disk_catch_up(Hub *hub)
{
    if (!hub->store)
        return;
    store_await_writes(hub->store);
    store_await_reads(hub->store);
}

void disk_close(Hub *hub)
{
    Store *store = hub->store;
    if (!store)
        return;
    naming_save(hub);
    journal_close(hub);
    hub->store = NULL;
    store_close(store);
}

void disk_wake_rooms(Hub *hub)
{
    LIST_FOR_EACH (link, &hub->rooms) {
        const char *failure;
        while (!sleep_wake(hub_room_at(link), &failure)) {
            REQUIRE(!failure);
            disk_catch_up(hub);
            while (agenda_run_one(&hub->agenda))
                continue;
        }
    }
}

void disk_set_full(bool full)
{
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = full ? 1 : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

void disk_crash(Hub *hub)
{
    disk_catch_up(hub);
    disk_set_full(true);
    disk_close(hub);
    disk_set_full(false);
}

typedef struct {
    const char *sql, *value;
    int64_t answer;
} Question;

static void answer(void *context, Database *database)
{
    Question *question = context;
    question->answer = database_number(database, question->sql,
                                       question->value ? VALUES(TEXT(question->value)) : NULL);
}

int64_t disk_ask(Hub *hub, const char *sql, const char *value)
{
    Question question = {sql, value, 0};
    REQUIRE(store_load(hub->store, answer, &question, &(Problem){0}));
    return question.answer;
}

typedef struct {
    const char *sql;
    void (*visit)(const void *context, const char *text);
    const void *context;
} Tour;

static void take_tour(void *context, Database *database)
{
    const Tour *tour = context;
    for (Query row = database_query(database, tour->sql, NULL); query_next(&row);)
        tour->visit(tour->context, query_text(&row, 0));
}

void disk_visit(Hub *hub, const char *sql, void (*visit)(const void *context, const char *text),
                const void *context)
{
    REQUIRE(store_load(hub->store, take_tour, &(Tour){sql, visit, context}, &(Problem){0}));
}
