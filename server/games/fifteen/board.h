/* A sliding puzzle's board: its moves, its shuffles and its written form. */
#pragma once

#include "common/rng.h"
#include "server/games/heading.h"

enum { BOARD_MIN_SIZE = 3, BOARD_MAX_SIZE = 5, BOARD_MAX_TILES = BOARD_MAX_SIZE * BOARD_MAX_SIZE };

typedef struct {
    uint8_t size;
    uint8_t gap;                    /* its place in `tiles` */
    uint8_t tiles[BOARD_MAX_TILES]; /* row by row, with 0 for the gap */
} Board;

static inline int board_places(const Board *board)
{
    return board->size * board->size;
}

static inline Point board_point(const Board *board, int place)
{
    return (Point){place % board->size, place / board->size};
}

/* Whether that place holds the tile that belongs there. Never true of the gap. */
static inline bool board_in_place(const Board *board, int place)
{
    return board->tiles[place] == place + 1;
}

bool board_equal(const Board *a, const Board *b);
int board_count_in_place(const Board *board);
/* The steps that each tile is from its place, added up. */
int board_distance(const Board *board);
bool board_solved(const Board *board);
bool board_solvable(const Board *board);
/* Slides a tile that way into the gap. False, with nothing changed, if there is none to slide. */
bool board_slide(Board *board, Heading heading);

/* Both give a solvable board that is not solved: by random moves from the goal, none undoing the
 * last, or with every such board equally likely. */
Board board_shuffled(int size, int moves, Rng *rng);
Board board_uniform(int size, Rng *rng);

/* Reads numbers parted by spaces or commas. Refuses all but a board that is worth playing. */
bool board_parse(const char *text, Board *board, Problem *problem);
