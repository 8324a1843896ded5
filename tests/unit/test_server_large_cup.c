/* A cup that is large enough to spread its work over time. */
#include "server/cups/cup_table.h"
#include "tests/support/callers.h"

#define CUP(game)                                                                                  \
    "{\"type\":\"create\",\"room\":\"a\",\"countdown\":1,"                                         \
    "\"cup\":{\"games\":[\"" game "\"],\"seconds\":5,\"final\":false}}\n"
#define TICK (SECOND / 30)

enum { PLAYERS = 2 * LARGE_CUP + 88 };

static Cup *gather(const char *create)
{
    say(arrive(HERE, HELLO("host")), create);
    while (transport_count < PLAYERS)
        arrive(HERE, HELLO_WITH("") PLAY);
    say(transports[0], "{\"type\":\"start\"}\n");
    return hub_find_room(&hub, "a")->cup;
}

static const Table *table_of(int who)
{
    return transports[who]->session.member->player.table;
}

TEST(all_start_together_are_told_how_they_stand_and_get_the_same_ticks)
{
    const Cup *cup = gather(CUP("invaders"));
    pass(SECOND + TICK / 2);
    for (int i = 0; i < PLAYERS; i++)
        assert_int_equal(table_of(i)->run.head.tick, 1);
    say(transports[PLAYERS - 1], "{\"type\":\"key\",\"key\":\"space\",\"event\":\"press\"}\n");
    say(transports[0], "{\"type\":\"say\",\"text\":\"good luck\"}\n");
    pass(TICK + MILLISECOND);
    for (int i = 0; i < PLAYERS; i++)
        assert_true(heard(transports[i], "good luck"));
    pass(4 * SECOND);
    assert_true(heard(transports[PLAYERS - 1], "\"standing\":\"1st of 600"));
    for (int i = 0; i < PLAYERS - 1; i++)
        assert_true(heard(transports[i], "\"standing\":\"tied 2nd of 600"));
    pass(5 * SECOND);
    assert_ptr_equal(cup_champion(cup), transports[PLAYERS - 1]->session.member->entrant);
    for (int i = 0; i < PLAYERS; i++) {
        assert_int_equal(table_of(i)->run.timeline.length, 150);
        assert_true(heard(transports[i], "WE HAVE A CHAMPION"));
    }
}

TEST(a_move_after_the_time_counts_for_nothing_though_the_board_has_yet_to_stop)
{
    const Cup *cup = gather(CUP("fifteen"));
    const CupTable *last = CONTAINER_OF(table_of(PLAYERS - 1), CupTable, table);
    while (cup_table_time_left(last) > 0)
        pass(MILLISECOND);
    int64_t merit = last->results[0].merit;
    for (int tries = 0; tries < 2; tries++)
        say(transports[PLAYERS - 1], tries ? "{\"type\":\"key\",\"key\":\"right\"}\n"
                                           : "{\"type\":\"key\",\"key\":\"left\"}\n");
    assert_true(last->table.run.head.tick > 0 && !cup->counting);
    assert_int_equal(last->noted_tick, 0);
    assert_true(last->results[0].merit == merit);
}

TEST(a_cup_can_close_while_its_boards_are_being_refreshed)
{
    const Cup *cup = gather(CUP("snake"));
    while (cup->stale_tables.count == 0)
        pass(MILLISECOND);
    say(transports[0], "{\"type\":\"configure\",\"game\":\"snake\"}\n");
    assert_null(hub_find_room(&hub, "a")->cup);
    pass(SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUB_TEST(all_start_together_are_told_how_they_stand_and_get_the_same_ticks),
        HUB_TEST(a_move_after_the_time_counts_for_nothing_though_the_board_has_yet_to_stop),
        HUB_TEST(a_cup_can_close_while_its_boards_are_being_refreshed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
