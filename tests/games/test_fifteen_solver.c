#include "server/games/fifteen/bound.h"
#include "server/games/fifteen/fifteen.h"
#include "server/games/fifteen/solver.h"
#include "tests/support/scenario.h"

#include <stdlib.h>

extern const Game fifteen_game;

enum { MAX_CALLS = 1000, MAX_MOVES = 1000 };

static Board parse(const char *tiles)
{
    Board board;
    assert_true(board_parse(tiles, &board, &(Problem){0}));
    return board;
}

/* Plays one hint, and returns how many calls it took. */
static int hint(Solver *solver, Board *board)
{
    FifteenState game = {.board = *board};
    SeatInput input = {0};
    int calls = 1;
    while (!fifteen_game.autopilot(&game, 0, solver, &input)) {
        assert_int_equal(input.tap_count, 0);
        assert_true(++calls < MAX_CALLS);
    }
    assert_int_equal(input.tap_count, 1);
    assert_true(board_slide(board, input.taps[0]));
    return calls;
}

static int hints_to_solve(Solver *solver, Board board)
{
    int moves = 0;
    for (; !board_solved(&board); hint(solver, &board))
        assert_true(++moves < MAX_MOVES);
    return moves;
}

TEST(tab_asks_for_a_hint)
{
    const GameAction *action = &fifteen_game.actions[HEADING_COUNT];
    assert_string_equal(action->keys[0], "tab");
    assert_int_equal(action->kind, ACTION_HINT);
    assert_in_range(fifteen_game.pilot_size, sizeof(Solver), 256 * 1024);
}

TEST(the_bound_counts_distances_and_detours)
{
    Board one_move = parse("1 2 3 4 5 6 7 0 8");
    Board two_swaps = parse("2 1 3 4 5 6 8 7 0");
    Board reversed_row = parse("3 2 1 4 5 6 8 7 0");
    assert_int_equal(bound_of(&one_move), 1);
    assert_int_equal(bound_of(&two_swaps), 4 + 4);
    assert_int_equal(bound_of(&reversed_row), 6 + 6);
}

TEST(the_bound_can_be_kept_up_move_by_move)
{
    Rng rng = {1};
    for (int size = BOARD_MIN_SIZE; size <= BOARD_MAX_SIZE; size++) {
        Board board = board_shuffled(size, 1, &rng);
        for (int i = 0; i < 5000; i++) {
            Board before = board;
            if (board_slide(&board, (Heading)rng_below(&rng, HEADING_COUNT)))
                assert_int_equal(bound_of(&before) + bound_change(&before, &board),
                                 bound_of(&board));
        }
    }
}

TEST(hints_solve_every_size_in_few_moves)
{
    Solver *solver = must_alloc(sizeof *solver);
    Rng rng = {1};
    assert_in_range(hints_to_solve(solver, parse("8 6 7 2 5 4 3 0 1")), 31, 33); /* the hardest */
    for (int size = BOARD_MIN_SIZE; size <= BOARD_MAX_SIZE; size++) {
        int moves = 0;
        int bounds = 0;
        for (int i = 0; i < 6; i++) {
            Board board = board_uniform(size, &rng);
            moves += hints_to_solve(solver, board);
            bounds += bound_of(&board);
        }
        assert_in_range(moves, bounds, bounds * 7 / 4);
    }
    free(solver);
}

TEST(a_rewind_keeps_the_plan_and_a_move_off_it_makes_a_new_one)
{
    Solver *solver = must_alloc(sizeof *solver);
    Rng rng = {2};
    Board start = board_uniform(4, &rng);
    int moves = hints_to_solve(solver, start);
    Board board = start;
    assert_int_equal(hint(solver, &board), 1);
    assert_int_equal(hints_to_solve(solver, board), moves - 1);
    for (int round = 0; round < 10; round++) {
        hint(solver, &board);
        board_slide(&board, (Heading)rng_below(&rng, HEADING_COUNT));
    }
    hints_to_solve(solver, board);
    free(solver);
}

TEST(the_board_may_change_in_the_middle_of_a_search)
{
    Solver *solver = must_alloc(sizeof *solver);
    Board hard = board_uniform(5, &(Rng){3});
    for (int call = 0; call < 10; call++)
        assert_false(solver_choose(solver, &hard, &(SeatInput){0}));
    assert_int_equal(hints_to_solve(solver, parse("1 2 3 4 5 6 0 7 8")), 2);
    free(solver);
}

TEST(a_solved_board_gets_no_move)
{
    Solver *solver = must_alloc(sizeof *solver);
    Board board = parse("1 2 3 4 5 6 7 0 8");
    hint(solver, &board);
    SeatInput input = {0};
    assert_true(solver_choose(solver, &board, &input));
    assert_int_equal(input.tap_count, 0);
    free(solver);
}

static void solve_with_the_beam_failing(Solver *solver, Board board)
{
    for (int calls = 0; !board_solved(&board); calls++) {
        assert_true(calls < MAX_CALLS);
        SeatInput input = {0};
        if (solver_choose(solver, &board, &input))
            assert_true(board_slide(&board, input.taps[0]));
        if (solver->phase == SOLVER_IN_BEAM)
            solver->beam.count = 0;
    }
}

TEST(stages_alone_solve_every_size)
{
    Solver *solver = must_alloc(sizeof *solver);
    Rng rng = {4};
    for (int size = BOARD_MIN_SIZE; size <= BOARD_MAX_SIZE; size++) {
        for (int i = 1; i <= 40; i++) {
            solve_with_the_beam_failing(solver, board_uniform(size, &rng));
            solve_with_the_beam_failing(solver, board_shuffled(size, i, &rng));
        }
    }
    free(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tab_asks_for_a_hint),
        cmocka_unit_test(the_bound_counts_distances_and_detours),
        cmocka_unit_test(the_bound_can_be_kept_up_move_by_move),
        cmocka_unit_test(hints_solve_every_size_in_few_moves),
        cmocka_unit_test(a_rewind_keeps_the_plan_and_a_move_off_it_makes_a_new_one),
        cmocka_unit_test(the_board_may_change_in_the_middle_of_a_search),
        cmocka_unit_test(a_solved_board_gets_no_move),
        cmocka_unit_test(stages_alone_solve_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
