/* The limits that take minutes or other machines to reach, on a hub whose clock is the test's. */
#include "server/admin/commands.h"
#include "tests/support/callers.h"

#define NEAR "192.0.2.1"
#define FAR "198.51.100.1"

enum { PER_ADDRESS = 20 };

TEST(hello_is_waited_for_30_seconds)
{
    FakeTransport *silent = arrive(HERE, "{\"type\":\"ping\"}\n{\"type\":\"hel");
    FakeTransport *polite = arrive(HERE, HELLO("ada"));
    pass(29 * SECOND);
    assert_false(silent->finished);
    pass(2 * SECOND);
    assert_true(silent->finished && heard(silent, "\"bye\""));
    assert_false(polite->finished);
}

TEST(frames_pause_for_an_overdue_beat_and_resume_with_a_full_one)
{
    arrive(HERE, HELLO("ada") CREATE);
    FakeTransport *bob = arrive(HERE, HELLO_WITH(",\"beats\":true") JOIN);
    pass(4 * SECOND);
    say(bob, "");
    pass(SECOND / 2);
    assert_true(heard(bob, "\"frame\""));
    pass(SECOND);
    say(bob, "");
    pass(SECOND / 4);
    assert_false(heard(bob, "\"frame\""));
    say(bob, "{\"type\":\"beat\",\"n\":2}\n");
    assert_true(heard(bob, "\"full\":true"));
}

TEST(a_minute_without_an_answer_to_beats_closes)
{
    FakeTransport *ada = arrive(HERE, HELLO_WITH(",\"beats\":true"));
    pass(61 * SECOND);
    say(ada, "{\"type\":\"beat\",\"n\":9999}\n");
    assert_false(ada->finished);
    pass(2 * SECOND);
    assert_true(ada->finished && heard(ada, "60 seconds"));
}

TEST(one_address_gets_its_share_of_connections_and_this_machine_any_number)
{
    hub.settings.max_per_address = PER_ADDRESS;
    for (int i = 0; i < PER_ADDRESS + 1; i++)
        assert_false(arrive(HERE, HELLO("ada"))->finished);
    for (int i = 0; i < PER_ADDRESS; i++)
        assert_false(arrive(NEAR, "")->finished);
    assert_true(heard(arrive(NEAR, ""), "\"code\":\"full\""));
    assert_false(arrive(FAR, HELLO("bob"))->finished);
    drop_latest();
    drop_latest();
    drop_latest();
    assert_false(arrive(NEAR, HELLO("eve"))->finished);
}

#define PLAY_ALONE "{\"type\":\"create\",\"game\":\"snake\"}\n"

TEST(held_seats_give_way_to_the_next_class_and_to_no_other_address)
{
    hub.settings.max_per_address = PER_ADDRESS;
    arrive(FAR, HELLO("bob") PLAY_ALONE);
    drop_latest();
    for (int i = 0; i < 3 * PER_ADDRESS; i++) {
        assert_false(heard(arrive(NEAR, HELLO("ada") PLAY_ALONE), "\"error\""));
        drop_latest();
    }
    assert_int_equal(hub.users_rooms, 1 + PER_ADDRESS);
    assert_non_null(hub_find_room(&hub, "snake-1"));
    pass(601 * SECOND);
    assert_int_equal(hub.users_rooms, 0);
}

TEST(a_kick_bars_the_person_and_not_their_address)
{
    FakeTransport *owner = arrive(NEAR, HELLO("ada") CREATE);
    FakeTransport *bob = arrive(NEAR, HELLO("bob") JOIN);
    say(owner, "{\"type\":\"kick\",\"name\":\"bob\"}\n");
    say(bob, JOIN);
    assert_true(heard(bob, "you were kicked out"));
    assert_false(heard(arrive(NEAR, HELLO("rob") JOIN), "\"error\""));
}

static int64_t hours_later;

static int64_t later_calendar(void)
{
    return 1735689600 + hours_later * 3600;
}

TEST(a_ban_keeps_newcomers_from_its_address_out_for_a_day)
{
    hub.calendar = later_calendar;
    FakeTransport *bob = arrive(NEAR, HELLO("bob"));
    FakeTransport *classmate = arrive(NEAR, HELLO("rob"));
    Buffer text = {0};
    assert_true(admin_commands_ban(&hub, "bob", false, &text));
    assert_true(bob->finished && !classmate->finished);
    hours_later = 22;
    assert_true(heard(arrive(NEAR, HELLO("new")), "for 2 more hours"));
    hours_later = 24;
    assert_false(arrive(NEAR, HELLO("new"))->finished);
    buffer_free(&text);
}

TEST(a_ban_of_an_address_lasts_until_it_is_lifted)
{
    FakeTransport *bob = arrive(NEAR, HELLO("bob"));
    FakeTransport *twin = arrive(NEAR, HELLO("rob"));
    FakeTransport *ada = arrive(FAR, HELLO("ada"));
    Buffer text = {0};
    assert_true(admin_commands_ban(&hub, "BOB", true, &text));
    assert_true(bob->finished && twin->finished && !ada->finished);
    assert_true(heard(arrive(NEAR, HELLO("new")), "everyone at your address"));
    assert_true(admin_commands_unban(&hub, "bob", &text));
    assert_false(arrive(NEAR, HELLO("new"))->finished);
    buffer_free(&text);
}

TEST(an_address_gets_two_guesses_a_second_on_however_many_connections)
{
    enum { GUESSERS = 20 };
    hub.settings.password = secret_digest("sesame");
    for (int i = 0; i < GUESSERS; i++)
        arrive(NEAR, HELLO_WITH(",\"password\":\"guess\""));
    FakeTransport *lucky = arrive(NEAR, HELLO_WITH(",\"password\":\"sesame\""));
    assert_false(heard(lucky, "\"ok\""));
    assert_true(heard(arrive(FAR, HELLO_WITH(",\"password\":\"sesame\"")), "\"ok\""));
    pass(3 * SECOND);
    int answered = 0;
    for (int i = 0; i < GUESSERS; i++)
        answered += transports[i]->finished;
    assert_in_range(answered, 5, 6);
    pass(8 * SECOND);
    assert_true(heard(lucky, "\"ok\""));
}

TEST(requests_past_the_burst_are_refused_but_a_release_counts)
{
    enum { BURST = 400 };
    FakeTransport *ada = arrive(HERE, HELLO("ada") "{\"type\":\"create\",\"game\":\"invaders\"}\n");
    pass(SECOND);
    Buffer pings = {0};
    for (int i = 0; i < BURST; i++)
        buffer_add_text(&pings, "{\"type\":\"ping\"}\n");
    say(ada, pings.bytes);
    buffer_free(&pings);
    assert_false(heard(ada, "\"error\""));
    say(ada, "{\"type\":\"ping\"}\n");
    assert_true(heard(ada, "\"code\":\"limit\""));
    say(ada, "{\"type\":\"key\",\"key\":\"left\",\"event\":\"release\",\"id\":1}\n");
    assert_true(heard(ada, "\"ok\""));
}

static int count_accepted(FakeTransport *transport, const char *request, int tries)
{
    int accepted = 0;
    for (int i = 0; i < tries; i++) {
        say(transport, request);
        accepted += !heard(transport, "\"code\":\"limit\"");
    }
    return accepted;
}

TEST(chat_and_new_rooms_have_rates_of_their_own)
{
    static const char chat[] = "{\"type\":\"say\",\"text\":\"hi\"}\n";
    static const char create[] = "{\"type\":\"create\",\"game\":\"snake\"}\n";
    FakeTransport *ada = arrive(HERE, HELLO("ada") CREATE);
    FakeTransport *bob = arrive(HERE, HELLO("bob") JOIN);
    assert_int_equal(count_accepted(ada, chat, 9), 5);
    assert_int_equal(count_accepted(bob, chat, 9), 0);
    pass(SECOND);
    assert_int_equal(count_accepted(ada, chat, 9), 0);
    assert_int_equal(count_accepted(bob, chat, 9), 5);
    assert_int_equal(count_accepted(bob, create, 30), 20);
    pass(10 * SECOND);
    assert_int_equal(count_accepted(ada, chat, 1) + count_accepted(bob, create, 1), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(hello_is_waited_for_30_seconds),
        HUB_TEST(frames_pause_for_an_overdue_beat_and_resume_with_a_full_one),
        HUB_TEST(a_minute_without_an_answer_to_beats_closes),
        HUB_TEST(one_address_gets_its_share_of_connections_and_this_machine_any_number),
        HUB_TEST(held_seats_give_way_to_the_next_class_and_to_no_other_address),
        HUB_TEST(a_kick_bars_the_person_and_not_their_address),
        HUB_TEST(a_ban_keeps_newcomers_from_its_address_out_for_a_day),
        HUB_TEST(a_ban_of_an_address_lasts_until_it_is_lifted),
        HUB_TEST(an_address_gets_two_guesses_a_second_on_however_many_connections),
        HUB_TEST(requests_past_the_burst_are_refused_but_a_release_counts),
        HUB_TEST(chat_and_new_rooms_have_rates_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
