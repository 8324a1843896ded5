/* The director's choices, among tables that are only addresses to it. */
#include "server/show/director.h"
#include "tests/support/unit.h"

enum { TABLES = 20, PLAIN = 100 };

static Table *tables;
static Candidate candidates[TABLES];
static Director director;
static Time now;

static int begin(void **state)
{
    (void)state;
    tables = tables ? tables : must_alloc(TABLES * sizeof *tables);
    director = (Director){0};
    now = 100 * SECOND;
    for (int i = 0; i < TABLES; i++)
        candidates[i] = (Candidate){&tables[i], {INTEREST_LIVE, .worth = PLAIN}, .fits_wall = true};
    return 0;
}

/* Returns the number of the table that is shown after that long. */
static int decide(int count, Time later)
{
    now += later;
    director_decide(&director, candidates, count, now);
    return director.shown ? (int)(director.shown - tables) : -1;
}

TEST(a_shot_is_held_and_then_left_only_for_one_that_is_clearly_better)
{
    assert_int_equal(decide(2, 0), 0);
    candidates[1].appeal.worth = 3 * PLAIN;
    assert_int_equal(decide(2, 5 * SECOND), 0);
    candidates[1].appeal.worth = PLAIN + 15;
    assert_int_equal(decide(2, 2 * SECOND), 0);
    candidates[1].appeal = (Appeal){INTEREST_LIVE, .worth = PLAIN + 20, .why = "a close race"};
    assert_int_equal(decide(2, SECOND), 1);
    assert_string_equal(director.why, "a close race");
}

TEST(nobody_looks_away_from_danger_unless_it_never_ends)
{
    candidates[0].appeal.is_gripping = true;
    decide(2, 0);
    candidates[1].appeal.worth = 3 * PLAIN;
    assert_int_equal(decide(2, 10 * SECOND), 0);
    assert_int_equal(decide(2, 20 * SECOND), 1);
}

TEST(a_crowd_is_moved_less_often_than_one_screen)
{
    candidates[0].followers = 300;
    decide(2, 0);
    candidates[1].appeal.worth = 3 * PLAIN;
    assert_int_equal(decide(2, 30 * SECOND), 0);
    assert_int_equal(decide(2, 10 * SECOND), 1);
}

TEST(an_ending_is_seen_and_then_left_for_any_live_game_but_not_for_a_demo)
{
    decide(2, 0);
    candidates[0].appeal = (Appeal){INTEREST_RESTING, SECOND, .worth = PLAIN};
    candidates[1].appeal.worth = 1;
    assert_int_equal(decide(2, SECOND), 0);
    candidates[0].appeal.still = 2 * SECOND;
    candidates[1].appeal.interest = INTEREST_DEMO;
    assert_int_equal(decide(2, SECOND), 0);
    candidates[1].appeal.interest = INTEREST_LIVE;
    assert_int_equal(decide(2, 0), 1);
}

TEST(among_equals_everyone_gets_a_turn_and_no_shot_is_short)
{
    enum { PLAYERS = 8 };
    unsigned seen = 0;
    int shown = decide(PLAYERS, 0);
    for (int second = 0, since = 0; second < 180; second++) {
        int next = decide(PLAYERS, SECOND);
        assert_true(++since >= 6 || next == shown);
        since = next == shown ? since : 0;
        shown = next;
        seen |= 1U << max_int(0, shown);
    }
    assert_int_equal(seen, (1U << PLAYERS) - 1);
}

TEST(boards_keep_their_places_on_the_wall_and_the_one_shown_is_among_them)
{
    candidates[1].fits_wall = false;
    decide(TABLES, 0);
    for (int slot = 1; slot < WALL_SLOTS; slot++)
        assert_ptr_equal(director.wall[slot], &tables[slot + 1]);
    candidates[5].appeal.worth = PLAIN - 1;
    candidates[19].appeal.worth = 2 * PLAIN;
    assert_int_equal(decide(TABLES, 7 * SECOND), 19);
    assert_ptr_equal(director.wall[4], &tables[19]);
    assert_ptr_equal(director.wall[5], &tables[6]);
    director_forget(&director, &tables[19]);
    assert_true(!director.shown && !director.wall[4]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_shot_is_held_and_then_left_only_for_one_that_is_clearly_better,
                               begin),
        cmocka_unit_test_setup(a_crowd_is_moved_less_often_than_one_screen, begin),
        cmocka_unit_test_setup(nobody_looks_away_from_danger_unless_it_never_ends, begin),
        cmocka_unit_test_setup(an_ending_is_seen_and_then_left_for_any_live_game_but_not_for_a_demo,
                               begin),
        cmocka_unit_test_setup(among_equals_everyone_gets_a_turn_and_no_shot_is_short, begin),
        cmocka_unit_test_setup(boards_keep_their_places_on_the_wall_and_the_one_shown_is_among_them,
                               begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
