/* Shared queues and tables, in which a flood from one address or user costs nobody else. */
#include "server/base/roster.h"
#include "server/base/turns.h"
#include "server/games/list.h"
#include "tests/support/callers.h"

#define SCHOOL "192.0.2.1"
#define HOME "198.51.100.1"

static const Payer pest = {{"pest"}, {SCHOOL}};
static const Payer classmate = {{"classmate"}, {SCHOOL}};
static const Payer stranger = {{"stranger"}, {HOME}};

typedef struct {
    Turn turn;
    char letter;
} Item;

static void add_items(Turns *turns, Item items[], const char *letters, const Payer *payer)
{
    for (int i = 0; letters[i]; i++) {
        items[i] = (Item){.letter = letters[i]};
        turns_add(turns, &items[i].turn, payer);
    }
}

static void assert_order(Turns *turns, const char *letters)
{
    for (const char *letter = letters; *letter; letter++)
        assert_int_equal(CONTAINER_OF(turns_take(turns), Item, turn)->letter, *letter);
    assert_null(turns_take(turns));
}

TEST(addresses_take_turns_and_so_do_the_users_at_each)
{
    Turns turns = {0};
    Item items[3][5];
    add_items(&turns, items[0], "abcde", &pest);
    add_items(&turns, items[1], "MN", &classmate);
    add_items(&turns, items[2], "123", &stranger);
    turn_cancel(&items[0][1].turn);
    assert_order(&turns, "a1M2c3Nde");
    turns_free(&turns);
}

TEST(a_full_share_of_a_queue_leaves_room_for_others)
{
    enum { CAP = 2 * USER_SHARES };
    Turns turns = {0};
    Item items[2][2];
    add_items(&turns, items[0], "ab", &pest);
    assert_false(turns_has_room(&turns, &pest, CAP));
    assert_true(turns_has_room(&turns, &classmate, CAP));
    add_items(&turns, items[1], "MN", &classmate);
    assert_false(turns_has_room(&turns, &(Payer){{"new token"}, {SCHOOL}}, CAP));
    assert_true(turns_has_room(&turns, &stranger, CAP));
    turns_free(&turns);
}

static Task *last_run;

static void note_run(Task *task)
{
    last_run = task;
}

TEST(a_chore_does_not_wait_behind_a_flood_from_elsewhere)
{
    Agenda agenda = {0};
    Task flood[100];
    Task lone = {.run = note_run, .payer = &stranger};
    for (int i = 0; i < COUNT_OF(flood); i++) {
        flood[i] = (Task){.run = note_run, .payer = &pest};
        agenda_soon(&agenda, &flood[i]);
    }
    agenda_soon(&agenda, &lone);
    agenda_run_one(&agenda);
    agenda_run_one(&agenda);
    assert_ptr_equal(last_run, &lone);
    while (agenda_run_one(&agenda))
        continue;
    agenda_free(&agenda);
}

TEST(an_address_past_its_share_of_a_table_loses_its_own_oldest)
{
    enum { CAP = 2 * ORIGIN_SHARES };
    Roster roster = {0};
    RosterEntry oldest = {0};
    RosterEntry flood[3] = {0};
    assert_null(roster_add(&roster, &oldest, &stranger.origin, CAP));
    assert_null(roster_add(&roster, &flood[0], &pest.origin, CAP));
    assert_null(roster_add(&roster, &flood[1], &pest.origin, CAP));
    assert_ptr_equal(roster_add(&roster, &flood[2], &pest.origin, CAP), &flood[0]);
    roster_free(&roster);
}

TEST(a_flood_of_daily_attempts_cancels_the_day_for_nobody)
{
    enum { FLOOD = 210000 };
    const Game *game = games_at(0);
    char day[DAY_SIZE];
    daily_today(&hub, day);
    assert_true(daily_attempt(&hub, day, game, &stranger));
    for (int i = 0; i < FLOOD; i++) {
        Payer token = pest;
        snprintf(token.user.text, sizeof token.user.text, "%d", i);
        daily_attempt(&hub, day, game, &token);
    }
    assert_true(daily_is_spent(&hub, day, game, &stranger.user));
    assert_true(daily_attempt(&hub, day, game, &classmate));
    assert_false(daily_attempt(&hub, day, game, &classmate));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_take_turns_and_so_do_the_users_at_each),
        cmocka_unit_test(a_full_share_of_a_queue_leaves_room_for_others),
        cmocka_unit_test(a_chore_does_not_wait_behind_a_flood_from_elsewhere),
        cmocka_unit_test(an_address_past_its_share_of_a_table_loses_its_own_oldest),
        HUB_TEST(a_flood_of_daily_attempts_cancels_the_day_for_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
