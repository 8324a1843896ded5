#include "server/games/fifteen/bound.h"

#include <stdlib.h>

/* board_point as a table, since division would take most of a search's time. */
#define POINT(size, place)                                                                         \
    {                                                                                              \
        (place) % (size), (place) / (size)                                                         \
    }
#define FIVE_POINTS(size, from)                                                                    \
    POINT(size, from), POINT(size, (from) + 1), POINT(size, (from) + 2), POINT(size, (from) + 3),  \
        POINT(size, (from) + 4)
#define POINTS(size)                                                                               \
    [size] = {FIVE_POINTS(size, 0), FIVE_POINTS(size, 5), FIVE_POINTS(size, 10),                   \
              FIVE_POINTS(size, 15), FIVE_POINTS(size, 20)}

typedef enum { COLUMN, ROW, AXIS_COUNT } Axis;

static const uint8_t lines[][BOARD_MAX_TILES][AXIS_COUNT] = {POINTS(3), POINTS(4), POINTS(5)};

/* The number of the column or row that has this place. */
static int line_of(const Board *board, Axis axis, int place)
{
    return lines[board->size][place][axis];
}

/* Of the tiles that are in their own line, only a rising sequence can stay there. */
static int detours(const Board *board, Axis axis, int line)
{
    int place = axis == ROW ? line * board->size : line;
    int stride = axis == ROW ? 1 : board->size;
    uint32_t ends = 0; /* a bit for the lowest tile that ends a rising sequence of each length */
    int leaving = 0;
    for (int i = 0; i < board->size; i++, place += stride) {
        int tile = board->tiles[place];
        if (tile == 0 || line_of(board, axis, tile - 1) != line)
            continue;
        uint32_t higher = ends >> tile << tile;
        uint32_t next_higher = higher & -higher;
        ends ^= next_higher | 1U << tile;
        leaving += higher != 0;
    }
    return 2 * leaving;
}

static int distance(const Board *board, Axis axis, int place)
{
    return abs(line_of(board, axis, place) - line_of(board, axis, board->tiles[place] - 1));
}

int bound_of(const Board *board)
{
    int bound = board_distance(board);
    for (int line = 0; line < board->size; line++)
        bound += detours(board, COLUMN, line) + detours(board, ROW, line);
    return bound;
}

int bound_change(const Board *before, const Board *after)
{
    Axis axis = abs(before->gap - after->gap) == 1 ? COLUMN : ROW;
    int was = distance(before, axis, after->gap);
    int now = distance(after, axis, before->gap);
    if (was > 0 && now > 0)
        return now - was;
    /* The tile has entered or left its own line. */
    int home = line_of(after, axis, after->tiles[before->gap] - 1);
    return now - was + detours(after, axis, home) - detours(before, axis, home);
}
