/* A core that is too full for its games. Its clock is the test's, and says what takes time. */
#include "server/tables/ranking.h"
#include "server/web/metrics.h"
#include "tests/support/callers.h"

#define PLAY_INVADERS "{\"type\":\"create\",\"game\":\"invaders\"}\n" START
#define START "{\"type\":\"key\",\"key\":\"space\"}\n"
#define TICK (SECOND / 30)

static Time task_time, write_time, spent;
static int writes[MAX_TRANSPORTS];

static Time read_clock(void)
{
    return hub.agenda.now + spent;
}

static void write_slowly(Outlet *outlet, const char *bytes, size_t size)
{
    for (int i = 0; i < transport_count; i++)
        writes[i] += outlet == &transports[i]->session.outlet;
    spent += write_time;
    session_write(outlet, bytes, size);
}

static FakeTransport *come(const char *lines)
{
    FakeTransport *transport = arrive(HERE, HELLO_WITH(""));
    say(transport, lines);
    transport->session.outlet.write = write_slowly;
    return transport;
}

static void come_to_play(int count)
{
    for (int i = 0; i < count; i++)
        come(PLAY_INVADERS);
}

/* Afterwards `writes` are those of this time. */
static void run(Time each_write, Time span)
{
    write_time = each_write;
    hub.agenda.clock = read_clock;
    memset(writes, 0, sizeof writes);
    for (Time end = hub.agenda.now + span; hub.agenda.now < end;) {
        spent = task_time;
        if (offline_run_one(&hub, end, 1))
            hub.agenda.now += spent;
    }
    hub.agenda.clock = NULL;
    write_time = 0;
}

static Table *table_of(int who)
{
    return &transports[who]->session.member->room->table;
}

static bool metrics_say(const char *line)
{
    Buffer text = {0};
    metrics_write(&text, &hub, 0);
    bool found = strstr(text.bytes, line);
    buffer_free(&text);
    return found;
}

static void watch(int whom)
{
    char line[MAX_REQUEST_BYTES];
    snprintf(line, sizeof line, "{\"type\":\"join\",\"room\":\"%s\"}\n",
             transports[whom]->session.member->room->name);
    come(line);
}

TEST(a_core_with_time_to_spare_skips_nothing)
{
    come_to_play(100);
    watch(0);
    run(200, 3 * SECOND);
    assert_in_range(writes[0], 89, 91);
    assert_in_range(writes[100], 89, 91);
    assert_true(metrics_say("\narcade_skipped_pictures_total 0\n"));
    assert_in_range(load_percent(&hub.context.tables.feeds.load), 23, 30);
}

TEST(watchers_lose_pictures_before_players_do)
{
    come_to_play(90);
    for (int i = 0; i < 60; i++)
        watch(i);
    run(250, 2 * SECOND);
    run(250, 2 * SECOND);
    assert_in_range(writes[0], 59, 61);
    assert_in_range(writes[89], 59, 61);
    assert_in_range(writes[90], 6, 36);
}

TEST(players_lose_pictures_alike_and_no_game_time)
{
    come_to_play(190);
    run(300, 2 * SECOND);
    int before = table_of(7)->run.head.tick;
    run(300, 4 * SECOND);
    assert_in_range(table_of(7)->run.head.tick - before, 119, 121);
    for (int i = 0; i < 190; i++)
        assert_in_range(writes[i], 4 * 12, 4 * 16);
    assert_true(metrics_say("\narcade_watchers_frame_limit 3\n"));
    assert_true(metrics_say("\narcade_slowed_runs_total 0\n"));
    assert_true(heard(come(PLAY_INVADERS), "\"role\":\"play\""));

    run(10, 3 * SECOND);
    run(10, SECOND);
    assert_in_range(writes[7], 29, 31);
}

TEST(a_game_that_stops_shows_its_last_tick_however_full_the_core)
{
    come_to_play(190);
    run(300, 2 * SECOND);
    for (int i = 0; i < 20; i++) {
        say(transports[i], "{\"type\":\"freeze\"}\n");
        assert_int_equal(table_of(i)->stage.feed.frame.info.tick, table_of(i)->run.head.tick);
    }
}

/* Arrivals stop at the limit, and those who are in lose neither speed nor rank. */
TEST(a_full_core_refuses_new_rooms_with_the_reason_but_not_watchers)
{
    come_to_play(380);
    run(300, 3 * SECOND);
    FakeTransport *late = come(PLAY_INVADERS);
    assert_true(heard(late, "\"code\":\"full\"") && heard(late, "too busy"));
    watch(0);
    assert_true(heard(transports[381], "\"role\":\"watch\""));
    say(transports[1], PLAY_INVADERS);
    assert_false(heard(transports[1], "\"error\""));
    assert_int_equal(ranking_of(&table_of(0)->run, table_of(0)->settings).board, BOARD_SOLO);

    run(10, 3 * SECOND);
    say(late, PLAY_INVADERS);
    assert_false(heard(late, "\"error\""));
}

TEST(a_rush_of_new_games_is_allowed_for_before_it_has_cost_anything)
{
    Load load = {0};
    int admitted = 0;
    for (; !load_is_full(&load); admitted++)
        load_count_new_room(&load, admitted);
    assert_int_equal(admitted, 5000);
    for (int i = 0; i < admitted; i++)
        load_count_start(&load);
    assert_true(load_is_full(&load));
    for (Time now = 0; now < 3 * SECOND; now += TICK)
        load_update(&load, now);
    for (int i = 0; i < 2 * admitted; i++)
        load_count_new_room(&load, 1);
    assert_int_equal(load_percent(&load), 0);
}

static void stall(int times, Time length, Time between)
{
    for (int i = 0; i < times; i++) {
        hub.agenda.now += length;
        pass(between);
    }
}

/* Another program has the core, but for so long in each tenth of a second. The host looks at the
 * load whenever the server wakes. Returns the highest that they saw in the last second. */
static int starve(Time left, int seconds)
{
    int highest = 0;
    task_time = 20;
    for (int i = 0; i < seconds * 10; i++) {
        hub.agenda.now += SECOND / 10 - left;
        highest = max_int(i % 10 ? highest : 0, load_percent(hub_load(&hub)));
        run(100, left);
    }
    task_time = 0;
    return highest;
}

TEST(a_starved_core_counts_as_full_until_it_is_given_time_again)
{
    come_to_play(200);
    run(100, SECOND);
    assert_in_range(starve(2 * MILLISECOND, 6), 100, 135);
    FakeTransport *late = come(PLAY_INVADERS);
    assert_true(heard(late, "too busy"));
    run(100, 2 * SECOND);
    say(late, PLAY_INVADERS);
    assert_false(heard(late, "\"error\""));
}

TEST(a_starved_core_that_keeps_up_with_its_few_games_is_not_full)
{
    come_to_play(3);
    assert_in_range(starve(2 * MILLISECOND, 6), 0, 10);
    assert_true(metrics_say("\narcade_watchers_frame_limit 0\n"));
}

TEST(one_stall_of_a_busy_core_refuses_nobody)
{
    come_to_play(200);
    run(100, SECOND);
    hub.agenda.now += SECOND / 6;
    for (int i = 0; i < 100; i++) {
        run(100, 10 * MILLISECOND);
        assert_false(load_is_full(hub_load(&hub)));
    }
}

static void stutter(void)
{
    for (int i = 0; i < 20; i++) {
        hub.agenda.now += SECOND / 4;
        run(20, 2 * TICK);
    }
}

TEST(stalls_that_keep_slowing_many_games_make_the_core_full_though_it_idles_between)
{
    come_to_play(200);
    stutter();
    assert_true(heard(come(PLAY_INVADERS), "too busy"));
}

TEST(stalls_that_slow_a_few_games_refuse_nobody)
{
    come_to_play(3);
    stutter();
    assert_true(metrics_say("\narcade_slowed_runs_total 3\n"));
    assert_true(heard(come(PLAY_INVADERS), "\"role\":\"play\""));
}

static const char *why_unranked(void)
{
    return ranking_of(&table_of(0)->run, table_of(0)->settings).why;
}

TEST(a_run_that_keeps_losing_time_does_not_rank_and_the_next_does)
{
    FakeTransport *ada = come(PLAY_INVADERS);
    stall(8, SECOND / 4, SECOND / 2);
    assert_true(heard(ada, "\"marks\":[\"slowed\"],\"board\":null"));
    assert_non_null(strstr(why_unranked(), "ran slowly"));
    assert_true(metrics_say("\narcade_slowed_runs_total 1\n"));
    say(ada, "{\"type\":\"restart\",\"fresh\":true}\n" START);
    pass(SECOND);
    stall(1, SECOND, SECOND);
    assert_null(why_unranked());
}

TEST(a_suspend_a_rare_stall_and_lateness_that_is_made_up_cost_no_rank)
{
    come(PLAY_INVADERS);
    pass(SECOND);
    stall(1, 20 * SECOND, TICK);
    stall(2, SECOND / 4, 5 * SECOND);
    int before = table_of(0)->run.head.tick;
    stall(40, 3 * TICK, TICK);
    assert_in_range(table_of(0)->run.head.tick - before, 159, 161);
    assert_null(why_unranked());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_core_with_time_to_spare_skips_nothing),
        HUB_TEST(watchers_lose_pictures_before_players_do),
        HUB_TEST(players_lose_pictures_alike_and_no_game_time),
        HUB_TEST(a_game_that_stops_shows_its_last_tick_however_full_the_core),
        HUB_TEST(a_full_core_refuses_new_rooms_with_the_reason_but_not_watchers),
        cmocka_unit_test(a_rush_of_new_games_is_allowed_for_before_it_has_cost_anything),
        HUB_TEST(a_starved_core_counts_as_full_until_it_is_given_time_again),
        HUB_TEST(a_starved_core_that_keeps_up_with_its_few_games_is_not_full),
        HUB_TEST(one_stall_of_a_busy_core_refuses_nobody),
        HUB_TEST(stalls_that_keep_slowing_many_games_make_the_core_full_though_it_idles_between),
        HUB_TEST(stalls_that_slow_a_few_games_refuse_nobody),
        HUB_TEST(a_run_that_keeps_losing_time_does_not_rank_and_the_next_does),
        HUB_TEST(a_suspend_a_rare_stall_and_lateness_that_is_made_up_cost_no_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
