/* The store's queues, and the journal of live rooms, on a real disk. */
#include "server/rooms/room.h"
#include "server/store/database.h"
#include "tests/sim/disk.h"
#include "tests/support/callers.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <uv.h>

#define TEMPLATE "/tmp/arcade-store-XXXXXX"
#define CREATE_IN_LOCKSTEP                                                                         \
    "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"a\",\"clock\":\"lockstep\","               \
    "\"options\":{\"wrap\":true},\"seed\":\"1\"}\n"
#define STEP(ticks) "{\"type\":\"step\",\"ticks\":" #ticks "}\n"

static char folder[sizeof TEMPLATE];

static int open_disk(void **state)
{
    open_hub(state);
    memcpy(folder, TEMPLATE, sizeof folder);
    disk_open(&hub, mkdtemp(folder));
    return 0;
}

static int close_disk(void **state)
{
    disk_close(&hub);
    scratch_remove(folder);
    return close_hub(state);
}

static void restart(void)
{
    disk_close(&hub);
    close_hub(NULL);
    open_hub(NULL);
    disk_open(&hub, folder);
}

static void let_the_journal_catch_up(void)
{
    for (int i = 0; i < 2; i++) {
        pass(SECOND);
        disk_catch_up(&hub);
    }
    pass(MILLISECOND);
}

static int length_of_room(void)
{
    const Room *room = hub_find_room(&hub, "a");
    return room ? room->run.timeline.length : -1;
}

TEST(a_room_inherits_nothing_from_one_that_closed_before_a_restart)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") "{\"type\":\"create\",\"game\":\"asteroids\"}\n"
                                                   "{\"type\":\"key\",\"key\":\"left\"}\n");
    let_the_journal_catch_up();
    say(ada, "{\"type\":\"leave\"}\n");
    restart();
    arrive(HERE, HELLO("ada") CREATE_IN_LOCKSTEP STEP(9));
    restart();
    assert_int_equal(length_of_room(), 9);
}

static void count_branches(void *count, Database *database)
{
    *(int64_t *)count =
        database_number(database,
                        "SELECT count(*) FROM room_entries WHERE after_tick = 0"
                        " AND length(inputs) > 0 AND room IN (SELECT id FROM rooms)",
                        NULL);
}

TEST(rewinding_again_and_again_leaves_little_to_play_through_at_a_restart)
{
    enum { REWINDS = 60 };
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_IN_LOCKSTEP);
    for (int i = 0; i < REWINDS; i++) {
        say(ada, "{\"type\":\"seek\",\"tick\":0}\n{\"type\":\"resume\"}\n" STEP(1000));
        let_the_journal_catch_up();
    }
    int64_t branches = 0;
    assert_true(store_load(hub.store, count_branches, &branches, &(Problem){0}));
    assert_in_range(branches, 1, REWINDS / 2);
    restart();
    assert_int_equal(length_of_room(), 1000);
}

TEST(a_stop_keeps_what_came_after_a_batch_whose_last_room_closed)
{
    enum { MORE_THAN_A_TURN = 60 };
    FakeTransport *ada = arrive(HERE, HELLO("ada"));
    say(ada, CREATE_IN_LOCKSTEP);
    pass(MILLISECOND);
    disk_catch_up(&hub);
    say(ada, STEP(1));
    for (int i = 0; i < MORE_THAN_A_TURN; i++)
        arrive(HERE, HELLO("bob") "{\"type\":\"create\",\"game\":\"snake\"}\n");
    for (hub.agenda.now += SECOND; !hub.journal.batch;)
        assert_true(agenda_run_one(&hub.agenda));
    static const char leave[] = "{\"type\":\"leave\"}\n";
    session_receive(&transports[transport_count - 1]->session, leave, strlen(leave));
    say(ada, STEP(4));
    say(ada, STEP(4));
    disk_catch_up(&hub);
    restart();
    assert_int_equal(length_of_room(), 9);
}

typedef struct {
    Job job;
    uv_sem_t *gate;
    bool ran;
} Reading;

static void read_when_let(Job *job, Database *database)
{
    (void)database;
    Reading *reading = (Reading *)job;
    if (reading->gate)
        uv_sem_wait(reading->gate);
    reading->ran = true;
}

static void leave_be(Job *job)
{
    (void)job;
}

TEST(a_read_that_nobody_waits_for_any_more_is_skipped)
{
    uv_sem_t gate;
    uv_sem_init(&gate, 0);
    Reading slow = {{.work = read_when_let, .release = leave_be}, .gate = &gate};
    Reading unwanted = {.job = {.work = read_when_let, .release = leave_be}};
    store_read(hub.store, &slow.job);
    store_read(hub.store, &unwanted.job);
    job_abandon(&unwanted.job);
    uv_sem_post(&gate);
    disk_catch_up(&hub);
    uv_sem_destroy(&gate);
    assert_true(slow.ran && unwanted.job.finished);
    assert_false(unwanted.ran);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_room_inherits_nothing_from_one_that_closed_before_a_restart, open_disk, close_disk),
        cmocka_unit_test_setup_teardown(
            rewinding_again_and_again_leaves_little_to_play_through_at_a_restart, open_disk,
            close_disk),
        cmocka_unit_test_setup_teardown(a_stop_keeps_what_came_after_a_batch_whose_last_room_closed,
                                        open_disk, close_disk),
        cmocka_unit_test_setup_teardown(a_read_that_nobody_waits_for_any_more_is_skipped, open_disk,
                                        close_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
