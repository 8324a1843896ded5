/* The puzzle's state, private to this folder. */
#pragma once

#include "server/games/fifteen/board.h"

typedef struct {
    int moves;
    Board board;
    int most_rows; /* that have ever been in order, from the top */
    Cues cues;
} FifteenState;

void fifteen_draw(const FifteenState *game, Canvas *canvas);
void fifteen_draw_ghost(const FifteenState *game, int seat, Canvas *canvas);

/* The column and row of the board at which that cell of the picture is. False if it is off it. */
bool fifteen_find_tile(const FifteenState *game, Point cell, Point *tile);
