/* How short the puzzle's solutions are, and how long they take to find.
 *
 *     bench_solver        seeded random boards of each size, against their lower bounds
 *     bench_solver FILE   the boards in FILE, against their optimal lengths
 *
 * A line of FILE has an index, 16 tiles and the optimal length. As is usual in the literature, its
 * goal has the blank, 0, first. Times are this thread's processor time. */
#include "common/lines.h"
#include "server/games/fifteen/bound.h"
#include "server/games/fifteen/solver.h"
#include "tests/bench/targets.h"
#include "tests/support/stopwatch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 4, TILES = SIZE * SIZE, FIELDS = 1 + TILES + 1 };
enum { RANDOM_BOARDS = 100, LONGEST_LINE = 1024, EXIT_USAGE = 2 };

typedef struct {
    int boards;
    long moves, reference_moves;
    double total_ms, longest_solve_ms, longest_call_ms;
} VoteCount;

static void keep_longest(double *longest, double ms)
{
    if (ms > *longest)
        *longest = ms;
}

static void solve(Board board, int reference_moves, VoteCount *tally)
{
    Solver *solver = must_alloc(sizeof *solver);
    double solve_ms = 0;
    while (!board_solved(&board)) {
        SeatInput input = {0};
        double started = stopwatch_ms();
        bool chosen = solver_choose(solver, &board, &input);
        double call_ms = stopwatch_ms() - started;
        keep_longest(&tally->longest_call_ms, call_ms);
        solve_ms += call_ms;
        if (chosen)
            tally->moves += board_slide(&board, input.taps[0]);
    }
    free(solver);
    keep_longest(&tally->longest_solve_ms, solve_ms);
    tally->total_ms += solve_ms;
    tally->reference_moves += reference_moves;
    tally->boards++;
}

static void report(const VoteCount *tally, int size, const char *reference)
{
    double mean = (double)tally->moves / tally->boards;
    double reference_mean = (double)tally->reference_moves / tally->boards;
    printf("%dx%d, boards solved: %d\n", size, size, tally->boards);
    printf("  mean length   %.2f moves, %.3f times the %s of %.2f\n", mean,
           tally->moves > 0 ? mean / reference_mean : 1.0, reference, reference_mean);
    if (strcmp(reference, "lower bound") != 0)
        printf("  target        1.3 times%s\n", target_mark(mean <= 1.3 * reference_mean));
    printf("  longest call  %.3f ms, against a target of 1%s\n", tally->longest_call_ms,
           target_mark(tally->longest_call_ms < 1));
    printf("  longest solve %.1f ms (mean %.1f)\n", tally->longest_solve_ms,
           tally->total_ms / tally->boards);
}

static void bench_random(int size)
{
    Rng rng = {size};
    VoteCount tally = {0};
    for (int i = 0; i < RANDOM_BOARDS; i++) {
        Board board = board_uniform(size, &rng);
        solve(board, bound_of(&board), &tally);
    }
    report(&tally, size, "lower bound");
}

/* Counts all the fields, and keeps the first FIELDS. */
static bool read_fields(Line line, int fields[], int *count, Problem *problem)
{
    static const char blanks[] = " \t\r";
    if (strlen(line.text) != line.size)
        return problem_set(problem, "has a NUL byte: save the file as UTF-8 text");
    char text[LONGEST_LINE + 1];
    snprintf(text, sizeof text, "%s", line.text);
    char *rest;
    for (char *word = strtok_r(text, blanks, &rest); word; word = strtok_r(NULL, blanks, &rest)) {
        int number;
        if (!parse_int(word, 0, INT32_MAX, &number))
            return problem_set(problem, "field %d is not a whole number from 0 up", *count + 1);
        if (*count < FIELDS)
            fields[*count] = number;
        ++*count;
    }
    return true;
}

/* Half a turn, with the tiles numbered from the other end, puts the goal's blank last. */
static bool convert_board(const int tiles[], Board *board, Problem *problem)
{
    bool seen[TILES] = {false};
    *board = (Board){.size = SIZE};
    for (int place = 0; place < TILES; place++) {
        int tile = tiles[TILES - 1 - place];
        if (tile >= TILES)
            return problem_set(problem, "tile %d is out of range: use 0 to %d", tile, TILES - 1);
        if (seen[tile])
            return problem_set(problem, "tile %d appears twice", tile);
        seen[tile] = true;
        board->tiles[place] = (uint8_t)((TILES - tile) % TILES);
        if (tile == 0)
            board->gap = (uint8_t)place;
    }
    return board_solvable(board) ||
           problem_set(problem, "the board is unsolvable, for a goal with the blank first");
}

static bool solve_line(Line line, VoteCount *tally, Problem *problem)
{
    int fields[FIELDS] = {0};
    int count = 0;
    if (!read_fields(line, fields, &count, problem))
        return false;
    if (count != FIELDS)
        return problem_set(problem, "has %d numbers, not %d: an index, %d tiles and a length",
                           count, FIELDS, TILES);
    Board board;
    if (!convert_board(fields + 1, &board, problem))
        return false;
    int optimal = fields[FIELDS - 1];
    if (optimal < bound_of(&board))
        return problem_set(problem, "the optimal length cannot be %d: the board needs at least %d",
                           optimal, bound_of(&board));
    solve(board, optimal, tally);
    return true;
}

static bool solve_lines(FILE *file, LineReader *reader, VoteCount *tally, Problem *problem)
{
    for (int byte = 0; byte != EOF;) {
        byte = getc(file);
        lines_feed(reader, &(char){(char)(byte == EOF ? '\n' : byte)}, 1);
        if (ferror(file))
            return problem_set(problem, "%s", strerror(errno));
        Line line;
        Problem fault;
        LineStatus status = lines_next(reader, &line);
        int number = reader->number;
        if (status == LINE_TOO_LONG)
            return problem_set(problem, "line %d: is over %d bytes long", number, LONGEST_LINE);
        if (status == LINE_READY && !solve_line(line, tally, &fault))
            return problem_set(problem, "line %d: %s", number, fault.text);
    }
    return tally->boards > 0 || problem_set(problem, "has no boards");
}

static bool bench_file(const char *path, Problem *problem)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return problem_set(problem, "%s", strerror(errno));
    LineReader reader = {.limit = LONGEST_LINE};
    VoteCount tally = {0};
    bool solved = solve_lines(file, &reader, &tally, problem);
    lines_free(&reader);
    fclose(file);
    if (solved)
        report(&tally, SIZE, "optimal");
    return solved;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "usage: bench_solver [FILE]\n"
                        "A line of FILE has an index, 16 tiles (the goal is 0 1 ... 15) and the "
                        "optimal length.\n");
        return EXIT_USAGE;
    }
    if (argc < 2) {
        for (int size = BOARD_MIN_SIZE; size <= BOARD_MAX_SIZE; size++)
            bench_random(size);
        return EXIT_SUCCESS;
    }
    Problem problem;
    if (bench_file(argv[1], &problem))
        return EXIT_SUCCESS;
    fprintf(stderr, "bench_solver: %s: %s\n", argv[1], problem.text);
    return EXIT_FAILURE;
}
