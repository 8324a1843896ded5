#include "server/games/fifteen/board.h"

#include <stdlib.h>
#include <string.h>

bool board_equal(const Board *a, const Board *b)
{
    return a->size == b->size && memcmp(a->tiles, b->tiles, board_places(a)) == 0;
}

int board_count_in_place(const Board *board)
{
    int count = 0;
    for (int place = 0; place < board_places(board); place++)
        count += board_in_place(board, place);
    return count;
}

int board_distance(const Board *board)
{
    int steps = 0;
    for (int place = 0; place < board_places(board); place++) {
        if (place == board->gap)
            continue;
        Point at = board_point(board, place);
        Point home = board_point(board, board->tiles[place] - 1);
        steps += abs(at.x - home.x) + abs(at.y - home.y);
    }
    return steps;
}

bool board_solved(const Board *board)
{
    return board_count_in_place(board) == board_places(board) - 1;
}

/* A move along a row keeps the tiles' order, and one along a column jumps a tile over size - 1
 * others. So the parity of this sum never changes, and at the goal it is even. */
bool board_solvable(const Board *board)
{
    int inversions = 0;
    for (int later = 0; later < board_places(board); later++)
        for (int earlier = 0; earlier < later; earlier++)
            inversions += board->tiles[later] != 0 && board->tiles[earlier] > board->tiles[later];
    int rows_below_gap = board->size - 1 - board_point(board, board->gap).y;
    return (inversions + rows_below_gap * (board->size - 1)) % 2 == 0;
}

static void swap_places(Board *board, int a, int b)
{
    uint8_t tile = board->tiles[a];
    board->tiles[a] = board->tiles[b];
    board->tiles[b] = tile;
    if (board->gap == a || board->gap == b)
        board->gap = (uint8_t)(a + b - board->gap);
}

bool board_slide(Board *board, Heading heading)
{
    Point tile = heading_step(board_point(board, board->gap), heading_reverse(heading));
    if (!point_within(tile, board->size, board->size))
        return false;
    swap_places(board, board->gap, tile.y * board->size + tile.x);
    return true;
}

static Board goal(int size)
{
    Board board = {.size = (uint8_t)size, .gap = (uint8_t)(size * size - 1)};
    for (int place = 0; place < board.gap; place++)
        board.tiles[place] = (uint8_t)(place + 1);
    return board;
}

Board board_shuffled(int size, int moves, Rng *rng)
{
    Board board = goal(size);
    Heading undo = HEADING_COUNT;
    while (moves > 0 || board_solved(&board)) {
        Heading heading = (Heading)rng_below(rng, HEADING_COUNT);
        if (heading != undo && board_slide(&board, heading)) {
            undo = heading_reverse(heading);
            moves--;
        }
    }
    return board;
}

Board board_uniform(int size, Rng *rng)
{
    Board board = goal(size);
    while (board_solved(&board) || !board_solvable(&board))
        for (int place = board_places(&board) - 1; place > 0; place--)
            swap_places(&board, place, rng_below(rng, place + 1));
    return board;
}

/* Counts all the numbers in `text`, and keeps as many as a board can have. */
static bool read_numbers(const char *text, long numbers[], int *count, Problem *problem)
{
    static const char separators[] = " ,\t\r\n";
    *count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        char *end;
        long number = strtol(text, &end, 10);
        if (end != text + strcspn(text, separators))
            return problem_set(problem, "item %d of tiles is not a whole number", *count + 1);
        if (*count < BOARD_MAX_TILES)
            numbers[*count] = number;
        ++*count;
        text = end;
    }
    return true;
}

static bool lay_tiles(Board *board, const long numbers[], Problem *problem)
{
    bool seen[BOARD_MAX_TILES] = {false};
    int highest = board_places(board) - 1;
    for (int place = 0; place <= highest; place++) {
        long tile = numbers[place];
        if (tile < 0 || tile > highest)
            return problem_set(problem, "item %d of tiles is out of range: use 0 to %d", place + 1,
                               highest);
        if (seen[tile])
            return problem_set(problem, "tiles has %ld twice: use each of 0 to %d once", tile,
                               highest);
        seen[tile] = true;
        board->tiles[place] = (uint8_t)tile;
        if (tile == 0)
            board->gap = (uint8_t)place;
    }
    return true;
}

bool board_parse(const char *text, Board *board, Problem *problem)
{
    long numbers[BOARD_MAX_TILES] = {0};
    int count;
    if (!read_numbers(text, numbers, &count, problem))
        return false;
    *board = (Board){.size = BOARD_MIN_SIZE};
    while (board->size < BOARD_MAX_SIZE && board_places(board) < count)
        board->size++;
    if (board_places(board) != count)
        return problem_set(problem, "tiles needs 9, 16 or 25 numbers, with 0 for the gap, not %d",
                           count);
    if (!lay_tiles(board, numbers, problem))
        return false;
    if (!board_solvable(board))
        return problem_set(problem, "tiles is unsolvable: swap any two tiles other than the gap");
    if (board_solved(board))
        return problem_set(problem, "tiles is already solved");
    return true;
}
