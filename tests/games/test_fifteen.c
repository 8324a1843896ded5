#include "server/games/fifteen/fifteen.h"
#include "tests/support/scenario.h"

extern const Game fifteen_game;

static Scenario start(const char *options)
{
    return scenario_start(&fifteen_game, 1, 1, options);
}

TEST(a_key_moves_a_tile_that_way)
{
    static const char *const same_moves[] = {"up left down right", "w a s d", "k h j l"};
    for (int i = 0; i < COUNT_OF(same_moves); i++) {
        Scenario play = start("{'tiles':'1 2 3 4 0 5 7 8 6'}");
        assert_int_equal(scenario_play(&play, same_moves[i]), 4);
        assert_field(&play, "tiles", "[1,2,3,4,0,8,7,6,5]");
        scenario_play(&play, "up");
        assert_field(&play, "tiles", "[1,2,3,4,6,8,7,0,5]");
        assert_field(&play, "moves", "5");
        assert_shows(&play, "Steps 5");
        scenario_end(&play);
    }
}

TEST(an_impossible_move_changes_nothing)
{
    Scenario play = start("{'tiles':'1 2 3 4 5 6 0 7 8'}");
    assert_int_equal(scenario_play(&play, "up right"), 0);
    assert_field(&play, "tiles", "[1,2,3,4,5,6,0,7,8]");
    assert_field(&play, "moves", "0");
    scenario_end(&play);
}

TEST(the_goal_wins_with_a_cheer_and_the_moves_as_the_score)
{
    Scenario play = start("{'tiles':'1,2,3,4, 5,6,7,8, 9,10,11,12, 13,0,14,15'}");
    assert_int_equal(fifteen_game.hz(&play.options), 0);
    assert_field(&play, "size", "4");
    assert_int_equal(scenario_play(&play, "left left right"), 2);
    assert_int_equal(scenario_outcome(&play).status, GAME_WON);
    assert_int_equal(scenario_outcome(&play).scores[0], 2);
    assert_shows(&play, "Solved in 2 steps");
    scenario_end(&play);
}

TEST(a_bad_board_is_refused_with_the_reason)
{
    static const char *const refusals[][2] = {
        {"{'tiles':'1 2 3 0'}", "not 4"},
        {"{'tiles':' , '}", "not 0"},
        {"{'tiles':'0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0'}", "not 26"},
        {"{'tiles':'1 2 3 4 5 6 7 7 0'}", "7 twice"},
        {"{'tiles':'1 2 3 4 5 6 7 8 9'}", "item 9 of tiles is out of range: use 0 to 8"},
        {"{'tiles':'1 -2 3 4 5 6 7 0 8'}", "item 2 of tiles is out of range"},
        {"{'tiles':'99999999999999999999 2 3 4 5 6 7 0 8'}", "item 1 of tiles is out of range"},
        {"{'tiles':'1 2 3x 4 5 6 7 0 8'}", "item 3 of tiles is not a whole number"},
        {"{'tiles':'1.0 2 3 4 5 6 7 0 8'}", "item 1 of tiles is not a whole number"},
        {"{'tiles':'2 1 3 4 5 6 7 0 8'}", "unsolvable"},
        {"{'tiles':'1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0'}", "unsolvable"},
        {"{'tiles':'1 2 3 4 5 6 7 8 9 10 11 0 12 13 14 15'}", "unsolvable"},
        {"{'tiles':'1 2 3 4 5 6 7 8 0'}", "already solved"},
        {"{'tiles':'1 2 3 4 5 6 7 0 8','size':4}", "size is 4, but tiles is a board of size 3"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++)
        assert_contains(scenario_refusal(&fifteen_game, 1, refusals[i][0]).text, refusals[i][1]);
    assert_string_equal(
        scenario_refusal(&fifteen_game, 1, "{'tiles':'1 2 3 4 5 6 7 0 8','size':3}").text, "");
}

TEST(every_shuffle_is_solvable_and_not_solved)
{
    /* Twelve moves round a square of four places lead back to the goal. */
    static const int lengths[] = {0, 1, 12, 100};
    Rng rng = {1};
    for (int size = BOARD_MIN_SIZE; size <= BOARD_MAX_SIZE; size++) {
        for (int run = 0; run < 8000; run++) {
            int moves = lengths[run % COUNT_OF(lengths)];
            Board board = moves ? board_shuffled(size, moves, &rng) : board_uniform(size, &rng);
            assert_int_equal(board.tiles[board.gap], 0);
            assert_true(board_solvable(&board));
            assert_false(board_solved(&board));
        }
    }
}

TEST(no_shuffling_move_undoes_the_last)
{
    for (int seed = 0; seed < 100; seed++) {
        Scenario play = scenario_start(&fifteen_game, 1, seed, "{'shuffle':3}");
        const FifteenState *game = play.state;
        assert_int_equal(board_count_in_place(&game->board), 15 - 3);
        scenario_end(&play);
    }
}

TEST(shuffle_zero_puts_any_tile_anywhere_equally_often)
{
    int counts[9][9] = {0};
    for (int seed = 0; seed < 9000; seed++) {
        Scenario play = scenario_start(&fifteen_game, 1, seed, "{'size':3,'shuffle':0}");
        const FifteenState *game = play.state;
        for (int place = 0; place < 9; place++)
            counts[place][game->board.tiles[place]]++;
        scenario_end(&play);
    }
    for (int place = 0; place < 9; place++)
        for (int tile = 0; tile < 9; tile++)
            assert_in_range(counts[place][tile], 880, 1120);
}

TEST(tiles_in_place_are_filled)
{
    Scenario play = start("{'tiles':'1 2 3 4 5 6 7 0 8'}");
    assert_shows(&play, "┃███ 7███┃          ┃    8   ┃");
    assert_shows(&play, "7/8 in place");
    scenario_end(&play);
}

TEST(every_size_fits_the_screen)
{
    static const char *const sizes[] = {"{'size':3}", "{}", "{'size':5,'shuffle':10000}"};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Scenario play = start(sizes[i]);
        assert_shows(&play, "┏━━━━");
        assert_true(play.canvas.width <= 80 && play.canvas.height <= 21);
        scenario_end(&play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_moves_a_tile_that_way),
        cmocka_unit_test(an_impossible_move_changes_nothing),
        cmocka_unit_test(the_goal_wins_with_a_cheer_and_the_moves_as_the_score),
        cmocka_unit_test(a_bad_board_is_refused_with_the_reason),
        cmocka_unit_test(every_shuffle_is_solvable_and_not_solved),
        cmocka_unit_test(no_shuffling_move_undoes_the_last),
        cmocka_unit_test(shuffle_zero_puts_any_tile_anywhere_equally_often),
        cmocka_unit_test(tiles_in_place_are_filled),
        cmocka_unit_test(every_size_fits_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
