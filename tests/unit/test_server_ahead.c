/* Players who are far away. The snake here makes ten moves a second, so 200 ms is 3 ticks' lead. */
#include "proto/frame.h"
#include "server/games/list.h"
#include "server/tables/ahead.h"
#include "tests/support/callers.h"

#include <stdlib.h>

#define FAR "{\"type\":\"ping\",\"round_trip_ms\":200}\n"
#define SNAKE(fields)                                                                              \
    "{\"type\":\"create\",\"game\":\"snake\",\"rules\":1,\"room\":\"a\"" fields "}\n"
#define START "{\"type\":\"key\",\"key\":\"space\"}\n"
#define TICK (SECOND / 10)

enum { LEAD = 3 };

static Member *member_of(const FakeTransport *transport)
{
    return transport->session.member;
}

static int shown_tick(const FakeTransport *transport)
{
    return member_of(transport)->viewer.reader.feed->frame.info.tick;
}

static const Timeline *timeline(void)
{
    return &hub_find_room(&hub, "a")->table.run.timeline;
}

static void tap(FakeTransport *transport, const char *key, int seen)
{
    char line[MAX_REQUEST_BYTES];
    snprintf(line, sizeof line, "{\"type\":\"key\",\"key\":\"%s\",\"tick\":%d}\n", key, seen);
    say(transport, line);
}

static int first_tap(int seat)
{
    for (int tick = 1; tick <= timeline()->length; tick++)
        if (timeline_input(timeline(), tick, seat).tap_count)
            return tick;
    return 0;
}

TEST(a_key_counts_at_the_tick_after_the_one_seen_however_long_it_travels)
{
    for (Time travel = 0; travel <= 250 * MILLISECOND; travel += 50 * MILLISECOND) {
        FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE("") START);
        pass(5 * TICK + TICK / 2);
        int seen = shown_tick(ada);
        pass(travel);
        tap(ada, "up", seen);
        pass(5 * TICK);
        assert_int_equal(first_tap(0), seen + 1);
        say(ada, "{\"type\":\"leave\"}\n");
    }
}

TEST(the_picture_runs_evenly_from_a_start_and_from_a_resume)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE("") START);
    for (int tick = 1; tick <= 6; tick++, pass(TICK))
        assert_int_equal(shown_tick(ada), tick);
    say(ada, "{\"type\":\"seek\",\"tick\":2}\n{\"type\":\"resume\"}\n");
    assert_int_equal(shown_tick(ada), 2);
    pass(SECOND);
    for (int tick = 3; tick <= 8; tick++, pass(TICK))
        assert_int_equal(shown_tick(ada), tick);
    assert_int_equal(timeline()->length, shown_tick(ada) - LEAD);
}

TEST(a_crash_that_a_key_on_its_way_prevents_is_never_shown)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE(",\"options\":{\"width\":12}") START);
    enum { AT_THE_WALL = 8 };
    while (timeline()->length < AT_THE_WALL)
        pass(MILLISECOND);
    assert_int_equal(shown_tick(ada), AT_THE_WALL);
    assert_false(heard(ada, "lost"));
    tap(ada, "up", AT_THE_WALL);
    assert_int_equal(shown_tick(ada), AT_THE_WALL + LEAD);
    pass(2 * SECOND);
    assert_true(heard(ada, "lost"));
    assert_int_equal(shown_tick(ada), timeline()->length);
}

TEST(a_nearby_rival_sees_the_true_game_and_is_not_delayed)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE(",\"seats\":2"));
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    say(ada, START);
    pass(8 * TICK);
    int seen = shown_tick(bob);
    assert_int_equal(seen, timeline()->length);
    assert_int_equal(shown_tick(ada), seen + LEAD);
    tap(bob, "up", seen + 100);
    say(bob, "{\"type\":\"say\",\"text\":\"hello there\"}\n");
    assert_true(heard(ada, "hello there"));
    pass(TICK);
    assert_int_equal(first_tap(1), seen + 1);
}

TEST(a_tick_that_is_false_or_too_old_gains_nothing)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE(",\"seats\":2") START);
    FakeTransport *bob = arrive(HERE, HELLO("bob") FAR PLAY);
    pass(8 * TICK);
    int now = timeline()->length;
    tap(ada, "up", 1);
    tap(bob, "down", MAX_RUN_TICKS);
    pass(5 * TICK);
    assert_int_equal(first_tap(0), now + 1);
    assert_int_equal(first_tap(1), now + LEAD + 1);
}

TEST(a_flood_of_early_keys_is_bounded_and_a_freeze_forgets_them)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE("") START);
    pass(5 * TICK);
    for (int i = 0; i < MAX_EARLY_KEYS + 10; i++)
        tap(ada, "up", shown_tick(ada));
    assert_int_equal(member_of(ada)->player.ahead->key_count, MAX_EARLY_KEYS);
    say(ada, "{\"type\":\"freeze\"}\n{\"type\":\"resume\"}\n");
    pass(2 * SECOND);
    assert_int_equal(first_tap(0), 0);
}

TEST(only_a_seats_first_player_in_a_timed_game_without_votes_is_ahead)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") FAR SNAKE("") START);
    FakeTransport *bob = arrive(HERE, HELLO("bob") FAR PLAY);
    assert_true(member_of(ada)->player.ahead && !member_of(bob)->player.ahead);
    say(ada, "{\"type\":\"join\",\"room\":\"a\",\"role\":\"watch\"}\n");
    assert_true(!member_of(ada)->player.ahead && member_of(bob)->player.ahead);
    say(ada, "{\"type\":\"configure\",\"control\":\"vote\"}\n");
    assert_null(member_of(bob)->player.ahead);
    say(bob, "{\"type\":\"create\",\"game\":\"snake\",\"clock\":\"lockstep\"}\n");
    assert_null(member_of(bob)->player.ahead);
    say(bob, "{\"type\":\"create\",\"game\":\"fifteen\"}\n");
    assert_null(member_of(bob)->player.ahead);
}

static int thoughts;

static bool think(const void *state, int seat, void *notes, SeatInput *input)
{
    thoughts++;
    return games_find("snake")->autopilot(state, seat, notes, input);
}

TEST(an_autopilot_thinks_once_for_all_the_forecasts_and_they_come_true)
{
    enum { AUTOPILOTS = 6, TICKS = 15 };
    FakeTransport *ada = arrive(
        HERE, HELLO("ada") FAR "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"a\",\"seats\":8,"
                               "\"options\":{\"speed\":10}}\n");
    arrive(HERE, HELLO("bob") FAR PLAY);
    Table *table = &hub_find_room(&hub, "a")->table;
    static Game counted;
    counted = *table_game(table);
    counted.autopilot = think;
    table->run.timeline.setup.game = &counted;
    say(ada, START);
    pass(5 * TICK);
    thoughts = 0;
    pass(TICKS * TICK);
    assert_in_range(thoughts, AUTOPILOTS * TICKS, 2 * AUTOPILOTS * TICKS);

    tap(ada, "down", shown_tick(ada) - 1);
    const Playhead *shown = &member_of(ada)->viewer.forecast->head;
    int tick = shown->tick;
    void *foreseen = must_copy(shown->state, counted.state_size);
    pass(LEAD * TICK);
    assert_int_equal(table->run.head.tick, tick);
    assert_int_equal(first_tap(0), tick);
    assert_memory_equal(table->run.head.state, foreseen, counted.state_size);
    free(foreseen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_key_counts_at_the_tick_after_the_one_seen_however_long_it_travels),
        HUB_TEST(the_picture_runs_evenly_from_a_start_and_from_a_resume),
        HUB_TEST(a_crash_that_a_key_on_its_way_prevents_is_never_shown),
        HUB_TEST(a_nearby_rival_sees_the_true_game_and_is_not_delayed),
        HUB_TEST(a_tick_that_is_false_or_too_old_gains_nothing),
        HUB_TEST(a_flood_of_early_keys_is_bounded_and_a_freeze_forgets_them),
        HUB_TEST(only_a_seats_first_player_in_a_timed_game_without_votes_is_ahead),
        HUB_TEST(an_autopilot_thinks_once_for_all_the_forecasts_and_they_come_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
