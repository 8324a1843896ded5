/* The store's queues, and the journal of live rooms, on a real disk. */
#include "server/games/list.h"
#include "server/hub/sleep.h"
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

#define KEY(name) "{\"type\":\"key\",\"key\":\"" name "\"}\n"
#define ASK(type) "{\"type\":\"" type "\"}\n"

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
    disk_wake_rooms(&hub);
    const Room *room = hub_find_room(&hub, "a");
    return room ? room->table.run.timeline.length : -1;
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

TEST(rewinding_again_and_again_leaves_nothing_behind_on_the_disk)
{
    enum { REWINDS = 60 };
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_IN_LOCKSTEP);
    for (int i = 0; i < REWINDS; i++) {
        say(ada, "{\"type\":\"seek\",\"tick\":0}\n{\"type\":\"resume\"}\n");
        say(ada, i % 2 ? KEY("up") : KEY("down"));
        say(ada, STEP(1000) STEP(1000));
        pass(10 * MILLISECOND);
        let_the_journal_catch_up();
    }
    assert_int_equal(disk_ask(&hub, "SELECT count(*) FROM blocks", NULL), 1);
    restart();
    assert_int_equal(length_of_room(), 2000);
}

TEST(a_stop_keeps_what_came_after_the_batch_that_is_under_way)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_IN_LOCKSTEP STEP(1));
    assert_non_null(hub.journal.batch);
    say(ada, STEP(8));
    restart();
    assert_int_equal(length_of_room(), 9);
}

static void crash(void)
{
    disk_crash(&hub);
    close_hub(NULL);
    open_hub(NULL);
    disk_open(&hub, folder);
}

TEST(a_crash_after_any_task_leaves_a_fork_or_its_source)
{
    enum { OTHER_ROOMS = 100 };
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE_IN_LOCKSTEP STEP(9));
    for (int i = 0; i < OTHER_ROOMS; i++)
        arrive(HERE,
               HELLO("bob") "{\"type\":\"create\",\"game\":\"invaders\",\"role\":\"watch\"}\n");
    let_the_journal_catch_up();
    for (int delay = 0; delay < 8; delay++) {
        offline_run(&hub, hub.journal.rooms_due - hub.agenda.now + delay, 1);
        say(ada, ASK("fork"));
        for (int i = 0; i < 2; i++) {
            disk_catch_up(&hub);
            assert_int_equal(disk_ask(&hub, "SELECT count(*) FROM rooms", NULL), OTHER_ROOMS + 1);
            pass(700 * MILLISECOND);
        }
    }
}

static void grow_to_ten_blocks(FakeTransport *player)
{
    for (int i = 0; i < 11; i++) {
        say(player, STEP(1000));
        pass(10 * MILLISECOND);
    }
}

TEST(forks_share_their_history_in_memory_on_disk_and_after_a_crash)
{
    enum { FORKS = 30 };
    grow_to_ten_blocks(arrive(HERE, HELLO("ada") CREATE_IN_LOCKSTEP));
    int64_t alone = accounts_total(&hub);
    for (int i = 0; i < FORKS; i++)
        arrive(HERE, HELLO("bob") JOIN ASK("fork"));
    let_the_journal_catch_up();
    assert_int_equal(accounts_total(&hub), alone);
    assert_int_equal(disk_ask(&hub, "SELECT count(*) FROM blocks", NULL), 10);

    crash();
    assert_int_equal(hub.users_rooms, FORKS + 1);
    assert_int_equal(hub_find_room(&hub, "a")->table.run.timeline.length, 0);
    LIST_FOR_EACH (link, &hub.rooms)
        sleep_wake(hub_room_at(link), &(const char *){NULL});
    assert_int_equal(length_of_room(), 11000);
    assert_in_range(accounts_total(&hub), alone, alone + FORKS * alone / 8);
}

TEST(an_ending_on_a_full_disk_is_stored_once_there_is_room_though_its_room_has_closed)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada"));
    disk_set_full(true);
    say(ada,
        "{\"type\":\"create\",\"game\":\"snake\",\"clock\":\"lockstep\"}\n" STEP(999) ASK("leave"));
    let_the_journal_catch_up();
    disk_set_full(false);
    assert_true(heard(ada, "keeps trying"));
    let_the_journal_catch_up();
    let_the_journal_catch_up();
    assert_int_equal(disk_ask(&hub, "SELECT count(*) FROM runs WHERE board = 'bot'", NULL), 1);
}

static int64_t days_ahead;

static int64_t unsteady_calendar(void)
{
    return 1735689600 + days_ahead * 24 * 3600;
}

TEST(a_clock_that_was_ahead_for_a_moment_spoils_no_daily_challenge)
{
    const Game *game = games_at(0);
    Payer ada = {.user = secret_digest("ada")};
    Payer bob = {.user = secret_digest("bob")};
    hub.calendar = unsteady_calendar;
    assert_true(daily_attempt(&hub, "2025-01-01", game, &ada));
    days_ahead = 2;
    assert_true(daily_attempt(&hub, "2025-01-03", game, &ada));
    days_ahead = 0;
    assert_true(daily_attempt(&hub, "2025-01-01", game, &bob));
    restart();
    assert_false(daily_attempt(&hub, "2025-01-01", game, &ada));
    assert_false(daily_attempt(&hub, "2025-01-01", game, &bob));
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

static const Job *last_read;

static void note_read(Job *job, Database *database)
{
    read_when_let(job, database);
    last_read = job;
}

TEST(one_persons_reads_do_not_hold_the_reader)
{
    uv_sem_t gate;
    uv_sem_init(&gate, 0);
    Job job = {.work = note_read, .release = leave_be, .payer.user = secret_digest("pest")};
    Reading flood[] = {{job, .gate = &gate}, {.job = job}, {.job = job}};
    job.payer.user = secret_digest("ada");
    Reading lone = {.job = job};
    for (int i = 0; i < COUNT_OF(flood); i++)
        store_read(hub.store, &flood[i].job);
    store_read(hub.store, &lone.job);
    uv_sem_post(&gate);
    disk_catch_up(&hub);
    uv_sem_destroy(&gate);
    assert_true(lone.ran && last_read == &flood[2].job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_room_inherits_nothing_from_one_that_closed_before_a_restart, open_disk, close_disk),
        cmocka_unit_test_setup_teardown(rewinding_again_and_again_leaves_nothing_behind_on_the_disk,
                                        open_disk, close_disk),
        cmocka_unit_test_setup_teardown(a_stop_keeps_what_came_after_the_batch_that_is_under_way,
                                        open_disk, close_disk),
        cmocka_unit_test_setup_teardown(a_crash_after_any_task_leaves_a_fork_or_its_source,
                                        open_disk, close_disk),
        cmocka_unit_test_setup_teardown(
            forks_share_their_history_in_memory_on_disk_and_after_a_crash, open_disk, close_disk),
        cmocka_unit_test_setup_teardown(
            an_ending_on_a_full_disk_is_stored_once_there_is_room_though_its_room_has_closed,
            open_disk, close_disk),
        cmocka_unit_test_setup_teardown(
            a_clock_that_was_ahead_for_a_moment_spoils_no_daily_challenge, open_disk, close_disk),
        cmocka_unit_test_setup_teardown(a_read_that_nobody_waits_for_any_more_is_skipped, open_disk,
                                        close_disk),
        cmocka_unit_test_setup_teardown(one_persons_reads_do_not_hold_the_reader, open_disk,
                                        close_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
