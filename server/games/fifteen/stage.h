/* Solves as people do, a stage at a time: row by row, then the last two rows column by column.
 *
 * A stage brings one or two tiles home, and leaves earlier stages' tiles alone. It is a full search
 * over where those tiles and the gap can be, so it finds a way if there is one. And there always
 * is: the unfinished part is at least two tiles thick, and parity settles the last corner. */
#pragma once

#include "server/games/fifteen/board.h"
#include "server/games/fifteen/route.h"

enum { STAGE_POSITIONS = BOARD_MAX_TILES * BOARD_MAX_TILES * BOARD_MAX_TILES };

/* The places of the gap and of a stage's tiles. A lone tile is named twice. */
typedef struct {
    uint8_t gap, first, second;
} StagePosition;

typedef struct {
    StagePosition start, goal; /* the goal's gap doesn't matter */
    /* For each place of the gap, where a move takes it: nowhere new if that move is barred. */
    uint8_t gap_after[BOARD_MAX_TILES][HEADING_COUNT];
    uint8_t reached_by[STAGE_POSITIONS]; /* 1 + a Heading, or 0 */
    StagePosition queue[STAGE_POSITIONS];
    int next, count;
} Stage;

/* Takes on the first stage that the board has not finished. */
void stage_start(Stage *stage, const Board *board);
/* Does a slice of the search. On ROUTE_FOUND, `route` finishes the stage. */
RouteStatus stage_advance(Stage *stage, Route *route);
