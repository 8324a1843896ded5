/* A lower bound on the moves that a board needs: each tile's distance from home, plus two moves for
 * each tile that must leave its own row or column to let others pass. It is 0 only at the goal. */
#pragma once

#include "server/games/fifteen/board.h"

int bound_of(const Board *board);
/* How the bound differs between boards one move apart. Much faster than bound_of. */
int bound_change(const Board *before, const Board *after);
