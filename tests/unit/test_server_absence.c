/* What takes minutes in a party: people who walk away, and a team's whole game. */
#include "tests/sim/disk.h"
#include "tests/support/callers.h"
#include "tests/support/scratch.h"

#include <stdlib.h>

#define DUEL(fields)                                                                               \
    "{\"type\":\"create\",\"game\":\"snake\",\"room\":\"a\",\"seats\":2,\"control\":"              \
    "\"seats\"" fields "}\n"
#define QUEUE "{\"type\":\"join\",\"room\":\"a\",\"role\":\"play\",\"queue\":true}\n"
#define KEY "{\"type\":\"key\",\"key\":\"space\"}\n"
#define RESTART "{\"type\":\"restart\",\"fresh\":true}\n"
#define ENDLESS ",\"options\":{\"wrap\":true,\"speed\":1}"
#define MINUTE (60 * SECOND)

static Room *room(void)
{
    return hub_find_room(&hub, "a");
}

static int seat_of(const FakeTransport *transport)
{
    return transport->session.member->player.seat;
}

TEST(an_absent_owners_players_run_the_room_until_the_owner_is_back)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") DUEL(""));
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    FakeTransport *eve = arrive(HERE, HELLO("eve") JOIN);
    pass(MINUTE);
    say(bob, KEY RESTART);
    assert_true(room()->table.phase.now == PHASE_READY && heard(bob, "denied"));
    pass(MINUTE);
    say(bob, RESTART KEY);
    assert_false(room()->table.phase.now == PHASE_READY || heard(bob, "denied"));
    say(bob, "{\"type\":\"configure\",\"owner\":\"bob\"}\n");
    say(eve, RESTART);
    assert_true(heard(bob, "denied") && heard(eve, "denied"));
    say(ada, KEY);
    say(bob, RESTART);
    assert_true(heard(bob, "denied"));
}

TEST(a_silent_players_seat_goes_to_the_queue_but_a_break_costs_nobody_theirs)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") DUEL(ENDLESS));
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    FakeTransport *cyd = arrive(HERE, HELLO("cyd") QUEUE);
    pass(5 * MINUTE);
    say(ada, KEY);
    pass(25 * SECOND);
    assert_int_equal(seat_of(bob), 1);
    pass(20 * SECOND);
    assert_true(seat_of(ada) == 0 && seat_of(bob) == NO_SEAT && seat_of(cyd) == 1);
    assert_true(bob->session.member->place == 1 &&
                heard(bob, "you seemed to be away, and are back in line"));
}

TEST(a_silent_player_gives_way_after_a_short_round_too)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") DUEL(",\"rotate\":\"none\""));
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    FakeTransport *cyd = arrive(HERE, HELLO("cyd") QUEUE);
    pass(5 * MINUTE);
    say(ada, KEY);
    pass(20 * SECOND);
    assert_true(room()->table.phase.now == PHASE_OVER);
    assert_true(seat_of(bob) == NO_SEAT && seat_of(cyd) == 1);
}

TEST(the_winner_of_a_short_round_still_has_time_to_find_the_keys)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") DUEL(",\"first_to\":3"));
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    arrive(HERE, HELLO("cyd") QUEUE);
    pass(5 * MINUTE);
    say(ada, "{\"type\":\"key\",\"key\":\"up\"}\n");
    pass(25 * SECOND);
    assert_ptr_equal(room()->match.winner, bob->session.member->person);
    assert_int_equal(seat_of(bob), 1);
    pass(20 * SECOND);
    assert_int_equal(seat_of(bob), NO_SEAT);
}

TEST(a_dropped_players_seat_waits_two_minutes_if_someone_wants_it)
{
    arrive(HERE, HELLO("ada") DUEL(""));
    FakeTransport *cyd = arrive(HERE, HELLO("cyd") JOIN);
    arrive(HERE, HELLO("bob") PLAY);
    say(cyd, QUEUE);
    drop_latest();
    pass(MINUTE);
    assert_int_equal(seat_of(cyd), NO_SEAT);
    pass(MINUTE);
    assert_int_equal(seat_of(cyd), 1);
}

TEST(a_win_by_a_stand_in_is_nobodys)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") DUEL(",\"first_to\":1"));
    arrive(HERE, HELLO("bob") PLAY);
    drop_latest();
    pass(11 * SECOND);
    assert_true(heard(ada, "\"away\":\"autopilot\""));
    say(ada, "{\"type\":\"key\",\"key\":\"up\"}\n");
    pass(5 * SECOND);
    assert_int_equal(run_outcome(&room()->table.run).winner, 1);
    assert_true(room()->match.decided && room()->match.count == 0);
}

TEST(a_countdown_holds_the_first_tick_and_keeps_the_keys)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") DUEL(",\"countdown\":3") KEY);
    assert_true(heard(ada, "\"countdown\":3"));
    say(ada, "{\"type\":\"key\",\"key\":\"up\"}\n");
    pass(2900 * MILLISECOND);
    assert_true(room()->table.run.head.tick == 0 && heard(ada, "\"countdown\":1"));
    pass(150 * MILLISECOND);
    assert_int_equal(timeline_input(&room()->table.run.timeline, 1, 0).tap_count, 1);
}

/* Both ships fire until the aliens have won. */
static void play_as_a_team(FakeTransport *ada, FakeTransport *bob)
{
    static const char fire[] = "{\"type\":\"key\",\"key\":\"space\",\"event\":\"press\"}\n";
    say(ada, RESTART);
    say(ada, fire);
    say(bob, fire);
    while (room()->table.phase.now != PHASE_OVER)
        pass(SECOND);
    while (!heard(bob, "\"saved\"")) {
        disk_catch_up(&hub);
        pass(SECOND);
    }
}

TEST(a_team_is_ranked_by_its_total)
{
    char folder[] = "/tmp/arcade-team-XXXXXX";
    assert_non_null(mkdtemp(folder));
    disk_open(&hub, folder);
    FakeTransport *ada = arrive(HERE, HELLO("ada") "{\"type\":\"create\",\"game\":\"invaders\","
                                                   "\"room\":\"a\",\"seats\":2,\"first_to\":3}\n");
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    int best = -1;
    for (int round = 0; round < 6; round++) {
        play_as_a_team(ada, bob);
        GameOutcome outcome = run_outcome(&room()->table.run);
        int total = outcome.scores[0] + outcome.scores[1];
        assert_int_equal(heard(bob, "\"rank\":1,\"board\":\"team\""), total > best);
        best = max_int(best, total);
    }
    disk_close(&hub);
    scratch_remove(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(an_absent_owners_players_run_the_room_until_the_owner_is_back),
        HUB_TEST(a_silent_players_seat_goes_to_the_queue_but_a_break_costs_nobody_theirs),
        HUB_TEST(a_silent_player_gives_way_after_a_short_round_too),
        HUB_TEST(the_winner_of_a_short_round_still_has_time_to_find_the_keys),
        HUB_TEST(a_dropped_players_seat_waits_two_minutes_if_someone_wants_it),
        HUB_TEST(a_win_by_a_stand_in_is_nobodys),
        HUB_TEST(a_countdown_holds_the_first_tick_and_keeps_the_keys),
        HUB_TEST(a_team_is_ranked_by_its_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
