/* What a big screen is sent, as time passes. */
#include "tests/support/callers.h"

#define PLAY_SNAKE(fields)                                                                         \
    "{\"type\":\"create\",\"game\":\"snake\"," fields "}\n{\"type\":\"start\"}\n"
#define ENDLESS(fields) PLAY_SNAKE("\"options\":{\"wrap\":true}," fields)
#define WATCH(room) "{\"type\":\"join\",\"room\":\"" room "\",\"view\":\"wall\"}\n"
#define CUP                                                                                        \
    "{\"type\":\"create\",\"room\":\"a\",\"countdown\":0,"                                         \
    "\"cup\":{\"games\":[\"invaders\",\"invaders\"],\"seconds\":24,\"final\":false}}\n"
#define FIRE "{\"type\":\"key\",\"key\":\"space\",\"event\":\"press\"}\n"
#define START "{\"type\":\"start\"}\n"
#define NEXT "{\"type\":\"look\",\"step\":1}\n"

static const Frame *tile_in(const char *room, int slot)
{
    return hub_find_room(&hub, room)->tiles.frames[slot];
}

static void forget(FakeTransport *transport)
{
    buffer_truncate(&transport->down, 0);
}

TEST(a_wall_has_only_rooms_that_anyone_may_see_and_loses_one_as_it_is_locked)
{
    arrive(HERE, HELLO("ada") ENDLESS("\"room\":\"a\""));
    FakeTransport *bob = arrive(HERE, HELLO("bob") ENDLESS("\"room\":\"b\""));
    arrive(HERE, HELLO("hidden1") ENDLESS("\"private\":true"));
    arrive(HERE, HELLO("hidden2") ENDLESS("\"locked\":true"));
    arrive(HERE, HELLO("hidden3") ENDLESS("\"seed\":\"someone's\""));
    arrive(HERE, HELLO("hidden4") PLAY_SNAKE("\"daily\":true"));
    FakeTransport *tv = arrive(HERE, HELLO("tv") WATCH("a"));
    pass(SECOND);
    assert_int_equal(hub.users_rooms, 6);
    assert_true(heard(tv, "\"label\":\"ada\"") && heard(tv, "\"label\":\"bob\""));
    assert_true(heard(tv, "\"tiles\":[1,2]") && !heard(tv, "hidden"));
    say(bob, "{\"type\":\"configure\",\"locked\":true}\n");
    forget(tv);
    pass(SECOND / 2);
    assert_true(heard(tv, "\"tiles\":[]") && !heard(tv, "\"type\":\"tile\""));
}

TEST(a_party_that_has_ended_is_replayed_unless_another_game_is_live)
{
    arrive(HERE, HELLO("ada") PLAY_SNAKE("\"room\":\"a\",\"party\":true"));
    FakeTransport *tv = arrive(HERE, HELLO("tv") WATCH("a"));
    const Table *table = &hub_find_room(&hub, "a")->table;
    while (table->phase.now != PHASE_OVER)
        pass(SECOND / 10);
    pass(3 * SECOND);
    int tick = tile_in("a", REPLAY_SLOT)->info.tick;
    pass(2 * SECOND);
    int hz = timeline_hz(&table->run.timeline);
    assert_in_range(tile_in("a", REPLAY_SLOT)->info.tick - tick, hz * 9 / 10, hz * 11 / 10);
    assert_true(heard(tv, "\"label\":\"Replay\"") && !heard(tv, "\"featured\":\"b\""));
    arrive(HERE, HELLO("bob") ENDLESS("\"room\":\"b\""));
    pass(SECOND);
    assert_true(heard(tv, "\"featured\":\"b\""));
    pass(4 * SECOND);
    assert_null(tile_in("a", REPLAY_SLOT));
}

TEST(whoever_sits_down_loses_the_wall_and_an_unwatched_wall_costs_nothing)
{
    arrive(HERE, HELLO("ada") CUP);
    FakeTransport *bob = arrive(HERE, HELLO("bob") WATCH("a"));
    const Room *room = hub_find_room(&hub, "a");
    assert_true(heard(bob, "\"view\":\"wall\"") && agenda_holds(&hub.agenda, &room->tiles.work));
    say(bob, PLAY);
    say(transports[0], START);
    say(bob, "{\"type\":\"view\",\"view\":\"wall\"}\n" NEXT);
    pass(SECOND);
    assert_true(heard(bob, "only a watcher") && !heard(bob, "\"type\":\"tile\""));
    assert_false(agenda_holds(&hub.agenda, &room->tiles.work));
}

/* Only bob scores. */
static FakeTransport *begin_cup(void)
{
    FakeTransport *ada = arrive(HERE, HELLO("ada") CUP);
    FakeTransport *bob = arrive(HERE, HELLO("bob") PLAY);
    FakeTransport *tv = arrive(HERE, HELLO("tv") WATCH("a"));
    say(ada, START);
    say(bob, FIRE);
    return tv;
}

static void await_stage(CupStage stage)
{
    for (int beats = 0; hub_find_room(&hub, "a")->cup->stage != stage; beats++) {
        assert_in_range(beats, 0, 400);
        pass(CUP_BEAT);
    }
}

TEST(a_cup_shows_its_leader_replays_each_round_and_then_its_best_moments)
{
    FakeTransport *tv = begin_cup();
    pass(10 * SECOND);
    assert_true(heard(tv, "\"showing_name\":\"bob\"") && heard(tv, "bob takes the lead"));
    await_stage(CUP_BREAK);
    pass(SECOND);
    assert_true(heard(tv, "\"caption\":\"bob wins Invaders with ") && heard(tv, "\"tiles\":[0]"));
    assert_false(heard(transports[1], "\"type\":\"tile\""));
    pass(6 * SECOND);
    assert_null(tile_in("a", REPLAY_SLOT));
    await_stage(CUP_PODIUM);
    pass(9 * SECOND);
    assert_null(tile_in("a", REPLAY_SLOT));
    pass(8 * SECOND);
    assert_true(heard(tv, "best moments, 1 of 2") && heard(tv, "best moments, 2 of 2"));
}

TEST(a_replay_follows_its_players_name_and_ends_if_they_are_kicked)
{
    FakeTransport *tv = begin_cup();
    await_stage(CUP_BREAK);
    say(transports[1], "{\"type\":\"rename\",\"name\":\"rude\"}\n");
    pass(SECOND);
    assert_true(heard(tv, "\"caption\":\"rude wins"));
    say(transports[0], "{\"type\":\"kick\",\"name\":\"rude\"}\n");
    pass(SECOND);
    assert_null(tile_in("a", REPLAY_SLOT));
}

TEST(a_step_goes_round_a_cups_players_and_otherwise_names_the_next_room)
{
    FakeTransport *tv = begin_cup();
    say(tv, NEXT);
    assert_true(heard(tv, "\"showing_name\":\"bob\"") && heard(tv, "looks_at"));
    say(tv, NEXT);
    assert_true(heard(tv, "\"showing_name\":\"ada\""));
    arrive(HERE, HELLO("cy") ENDLESS("\"room\":\"c\""));
    arrive(HERE, HELLO("di") ENDLESS("\"room\":\"d\",\"locked\":true"));
    arrive(HERE, HELLO("eve") ENDLESS("\"room\":\"e\""));
    say(tv, WATCH("c") NEXT);
    assert_true(heard(tv, "{\"type\":\"ok\",\"room\":\"e\"}"));
    say(tv, "{\"type\":\"look\",\"step\":-1}\n");
    assert_true(heard(tv, "{\"type\":\"ok\",\"room\":\"a\"}"));
}

TEST(a_locked_cup_keeps_its_own_big_screens_and_no_others)
{
    FakeTransport *inside = begin_cup();
    say(transports[0], "{\"type\":\"configure\",\"locked\":true}\n");
    arrive(HERE, HELLO("cy") ENDLESS("\"room\":\"c\""));
    FakeTransport *outside = arrive(HERE, HELLO("di") WATCH("c"));
    pass(SECOND);
    assert_true(heard(outside, "\"featured\":\"c\"") && !heard(outside, "\"featured\":\"a\""));
    assert_false(heard(inside, "\"featured\":\"c\""));
    say(inside, "{\"type\":\"leave\"}\n{\"type\":\"rooms\"}\n");
    assert_true(heard(inside, "\"featured\":\"a\"}"));
}

TEST(no_step_leads_a_host_out_of_their_room)
{
    FakeTransport *host = arrive(HERE, HELLO("ada") CREATE);
    arrive(HERE, HELLO("bob") PLAY);
    arrive(HERE, HELLO("cy") ENDLESS("\"room\":\"c\""));
    say(host, NEXT);
    assert_true(heard(host, "you host this room"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(a_wall_has_only_rooms_that_anyone_may_see_and_loses_one_as_it_is_locked),
        HUB_TEST(a_party_that_has_ended_is_replayed_unless_another_game_is_live),
        HUB_TEST(whoever_sits_down_loses_the_wall_and_an_unwatched_wall_costs_nothing),
        HUB_TEST(a_cup_shows_its_leader_replays_each_round_and_then_its_best_moments),
        HUB_TEST(a_replay_follows_its_players_name_and_ends_if_they_are_kicked),
        HUB_TEST(a_locked_cup_keeps_its_own_big_screens_and_no_others),
        HUB_TEST(no_step_leads_a_host_out_of_their_room),
        HUB_TEST(a_step_goes_round_a_cups_players_and_otherwise_names_the_next_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
