/* Playing the past: in a review, as an instant replay, and at a cup's table. */
#include "tests/support/callers.h"

#define SNAKE                                                                                      \
    "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"a\",\"seed\":\"1\","                       \
    "\"options\":{\"wrap\":true,\"speed\":20}}\n"
#define CUP                                                                                        \
    "{\"type\":\"create\",\"room\":\"a\",\"countdown\":0,"                                         \
    "\"cup\":{\"games\":[\"snake\"],\"seconds\":60}}\n"
#define ASK(type) "{\"type\":\"" type "\"}\n"
#define SEEK(tick) "{\"type\":\"seek\",\"tick\":" #tick "}\n"
#define AT_SPEED(speed) "{\"type\":\"playback\",\"speed\":" #speed "}\n"
#define AGAIN "{\"type\":\"playback\",\"again\":true}\n"

enum { HZ = 20 };

static FakeTransport *ada;

static FrameInfo seen_by(const FakeTransport *transport)
{
    return transport->session.member->viewer.reader.feed->frame.info;
}

static int64_t frames_for(const FakeTransport *transport)
{
    return transport->session.member->viewer.reader.seq;
}

static FakeTransport *watch_snake(int seconds)
{
    ada = arrive(HERE, HELLO("ada") SNAKE ASK("start"));
    FakeTransport *bob = arrive(HERE, HELLO("bob") JOIN);
    pass(seconds * SECOND);
    return bob;
}

TEST(a_review_plays_at_its_speed_in_few_frames_and_goes_live)
{
    FakeTransport *bob = watch_snake(30);
    say(bob, SEEK(0) AT_SPEED(0.25));
    pass(4 * SECOND);
    assert_true(seen_by(bob).tick == HZ && seen_by(bob).speed == SLOWEST_SPEED);
    say(bob, AT_SPEED(8));
    int64_t before = frames_for(bob);
    pass(2 * SECOND);
    assert_int_equal(seen_by(bob).tick, 17 * HZ);
    assert_in_range(frames_for(bob) - before, HZ, 2 * HZ + 10);
    say(bob, ASK("freeze"));
    pass(SECOND);
    assert_true(seen_by(bob).tick == 17 * HZ && !seen_by(bob).speed);
    say(bob, AT_SPEED(8.5));
    assert_true(heard(bob, "from 0.25 to 8"));
    say(bob, AT_SPEED(8));
    pass(4 * SECOND);
    assert_true(seen_by(bob).mode == MODE_LIVE && !seen_by(bob).speed);
}

TEST(an_instant_replay_comes_back_by_itself_and_costs_a_player_nothing)
{
    FakeTransport *bob = watch_snake(10);
    int tick = seen_by(bob).tick;
    say(bob, AGAIN);
    say(ada, AGAIN);
    assert_true(heard(ada, "your game would go on without you"));
    pass(2 * SECOND);
    say(bob, AGAIN);
    arrive(HERE, HELLO("cy") JOIN);
    assert_true(seen_by(bob).again && seen_by(bob).tick == tick - 3 * HZ);
    pass(4 * SECOND);
    assert_true(seen_by(bob).again && seen_by(bob).speed > NORMAL_SPEED);
    pass(SECOND);
    assert_true(seen_by(bob).mode == MODE_LIVE && seen_by(ada).mode == MODE_LIVE);
    assert_true(seen_by(ada).tick >= 17 * HZ && !(seen_by(ada).marks & MARK_REWOUND));
}

TEST(a_review_outlasts_a_rewind_that_spares_it_and_stops_only_at_an_end_that_others_do_not_see)
{
    FakeTransport *bob = watch_snake(10);
    say(bob, SEEK(0) AT_SPEED(1));
    say(ada, SEEK(100) ASK("resume"));
    pass(SECOND);
    assert_true(seen_by(bob).mode == MODE_REVIEW && seen_by(bob).tick == HZ);
    say(ada, "{\"type\":\"configure\",\"game\":\"snake\"}\n" ASK("start"));
    assert_int_equal(seen_by(bob).mode, MODE_LIVE);
    pass(20 * SECOND);
    say(bob, SEEK(0) AT_SPEED(8));
    pass(5 * SECOND);
    assert_true(seen_by(bob).mode == MODE_LIVE && seen_by(bob).status == STATUS_LOST);
    say(ada, SEEK(5));
    say(bob, SEEK(0) AT_SPEED(8));
    pass(5 * SECOND);
    assert_true(seen_by(bob).mode == MODE_REVIEW && seen_by(bob).status == STATUS_LOST);
    assert_int_equal(seen_by(bob).speed, 0);
}

TEST(a_reviewer_in_a_cup_keeps_their_table_and_its_try)
{
    ada = arrive(HERE, HELLO("ada") CUP);
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    FakeTransport *cy = arrive(HERE, HELLO("cy") JOIN);
    say(ada, ASK("start"));
    pass(SECOND);
    say(ada, AGAIN);
    assert_true(heard(ada, "denied"));
    while (seen_by(ada).phase != PHASE_OVER || seen_by(bob).phase != PHASE_OVER)
        pass(SECOND / 10);
    say(cy, SEEK(5));
    FrameInfo before = seen_by(cy);
    FakeTransport *shown = strcmp(before.showing_name, "ada") == 0 ? ada : bob;
    say(shown, ASK("start"));
    say(shown, ASK("leave"));
    say(shown == ada ? bob : ada, ASK("start"));
    pass(15 * SECOND);
    assert_true(seen_by(cy).tick == 5 && seen_by(cy).length == before.length);
    assert_string_equal(seen_by(cy).showing, before.showing);
    say(cy, AT_SPEED(8));
    pass(2 * SECOND);
    assert_true(cy->session.member->viewer.stage == &hub_find_room(&hub, "a")->table.stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_review_plays_at_its_speed_in_few_frames_and_goes_live),
        HUB_TEST(an_instant_replay_comes_back_by_itself_and_costs_a_player_nothing),
        HUB_TEST(
            a_review_outlasts_a_rewind_that_spares_it_and_stops_only_at_an_end_that_others_do_not_see),
        HUB_TEST(a_reviewer_in_a_cup_keeps_their_table_and_its_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
