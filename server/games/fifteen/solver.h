/* Finds the next move towards the goal, a slice of work at a time.
 *
 * It plans with the beam search, and should that fail, plans one sure stage instead. So each plan
 * ends at the goal or with more stages finished, and following them solves every solvable board. */
#pragma once

#include "server/games/fifteen/beam.h"
#include "server/games/fifteen/stage.h"

typedef enum { SOLVER_IDLE, SOLVER_IN_BEAM, SOLVER_IN_STAGE } SolverPhase;

/* A zeroed Solver is ready. */
typedef struct {
    SolverPhase phase;
    Board start; /* of the plan, or of the search for it */
    Route plan;
    union {
        Beam beam;
        Stage stage;
    };
} Solver;

/* False if it needs another call. The board may change in any way between calls. A solved board
 * gets no tap. */
bool solver_choose(Solver *solver, const Board *board, SeatInput *input);
