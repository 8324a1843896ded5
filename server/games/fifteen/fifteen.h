/* The puzzle's state, private to this folder. */
#pragma once

#include "server/games/fifteen/board.h"

typedef struct {
    int moves;
    Board board;
} FifteenState;

void fifteen_draw(const FifteenState *game, Canvas *canvas);
