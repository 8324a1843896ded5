#include "server/games/fifteen/solver.h"

/* Finds the board anywhere along the plan, so that a rewind needs no new search. Taking its last
 * appearance skips any loop. */
static bool follow_plan(const Solver *solver, const Board *board, SeatInput *input)
{
    Board planned = solver->start;
    int found = -1;
    for (int i = 0; i < solver->plan.length; i++) {
        if (board_equal(&planned, board))
            found = i;
        board_slide(&planned, route_move(&solver->plan, i));
    }
    if (found >= 0)
        input_tap(input, route_move(&solver->plan, found));
    return found >= 0;
}

static void start_search(Solver *solver, const Board *board)
{
    solver->phase = SOLVER_IN_BEAM;
    solver->start = *board;
    solver->plan = (Route){0};
    beam_start(&solver->beam, board);
}

static void advance_search(Solver *solver)
{
    if (solver->phase == SOLVER_IN_STAGE) {
        if (stage_advance(&solver->stage, &solver->plan) != ROUTE_PENDING)
            solver->phase = SOLVER_IDLE;
        return;
    }
    RouteStatus status = beam_advance(&solver->beam, &solver->plan);
    if (status == ROUTE_FOUND) {
        solver->phase = SOLVER_IDLE;
    } else if (status == ROUTE_NOT_FOUND) {
        solver->phase = SOLVER_IN_STAGE;
        stage_start(&solver->stage, &solver->start);
    }
}

bool solver_choose(Solver *solver, const Board *board, SeatInput *input)
{
    if (board_solved(board) || follow_plan(solver, board, input))
        return true;
    if (solver->phase == SOLVER_IDLE || !board_equal(&solver->start, board))
        start_search(solver, board);
    advance_search(solver);
    return follow_plan(solver, board, input);
}
