/* The 15 puzzle: slide the tiles into order in as few moves as you can. */
#include "server/games/fifteen/fifteen.h"

#include "server/games/fifteen/solver.h"

enum { SIZE, SHUFFLE, TILES };
enum { SAY_ROW = 1, SAY_SOLVED };

static bool settle(GameOptions *options, int seats, Problem *problem)
{
    (void)seats;
    if (!options->text[0])
        return true;
    Board board;
    if (!board_parse(options->text, &board, problem))
        return false;
    if (options->given[SIZE] && options->values[SIZE] != board.size)
        return problem_set(problem, "size is %d, but tiles is a board of size %d",
                           options->values[SIZE], board.size);
    options->values[SIZE] = board.size;
    return true;
}

static int hz(const GameOptions *options)
{
    (void)options;
    return 0;
}

static int rows_in_order(const Board *board)
{
    int place = 0;
    while (board_in_place(board, place))
        place++;
    return place / board->size;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    (void)seats;
    FifteenState *game = state;
    Rng rng = {seed};
    if (options->text[0])
        board_parse(options->text, &game->board, &(Problem){0}); /* settle has accepted it */
    else if (options->values[SHUFFLE] > 0)
        game->board = board_shuffled(options->values[SIZE], options->values[SHUFFLE], &rng);
    else
        game->board = board_uniform(options->values[SIZE], &rng);
    game->most_rows = rows_in_order(&game->board);
}

/* `place` is where the tile has come to. */
static void tell_move(FifteenState *game, int place)
{
    game->cues.count = 0;
    cues_add(&game->cues, board_in_place(&game->board, place) ? CUE_SCORE : CUE_MOVE, 0);
    int rows = rows_in_order(&game->board);
    if (board_solved(&game->board))
        cues_tell(&game->cues, CUE_BONUS, 0, CUE_NOBODY, SAY_SOLVED);
    else if (rows > game->most_rows)
        cues_tell(&game->cues, CUE_BONUS, 0, CUE_NOBODY, SAY_ROW);
    game->most_rows = max_int(game->most_rows, rows);
}

static bool step(void *state, const SeatInput inputs[])
{
    FifteenState *game = state;
    const SeatInput *input = &inputs[0];
    int gap = game->board.gap;
    if (input->tap_count == 0 || input->taps[0] >= HEADING_COUNT ||
        !board_slide(&game->board, input->taps[0]))
        return false;
    game->moves++;
    tell_move(game, gap);
    return true;
}

static void outcome(const void *state, GameOutcome *outcome)
{
    const FifteenState *game = state;
    outcome->scores[0] = game->moves;
    outcome->distance = board_distance(&game->board);
    if (board_solved(&game->board))
        outcome->status = GAME_WON;
}

static const Cues *cues(const void *state)
{
    return &((const FifteenState *)state)->cues;
}

static void draw(const void *state, Canvas *canvas)
{
    fifteen_draw(state, canvas);
}

static void draw_ghost(const void *state, int seat, Canvas *canvas)
{
    fifteen_draw_ghost(state, seat, canvas);
}

/* A tile in the gap's row or column slides towards it, and pushes any that are between. */
static void click(const void *state, Point cell, SeatInput *input)
{
    const FifteenState *game = state;
    Point gap = board_point(&game->board, game->board.gap);
    Point tile;
    if (!fifteen_find_tile(game, cell, &tile) || (tile.x != gap.x && tile.y != gap.y))
        return;
    Heading way = tile.x > gap.x   ? HEADING_LEFT
                  : tile.x < gap.x ? HEADING_RIGHT
                  : tile.y > gap.y ? HEADING_UP
                                   : HEADING_DOWN;
    for (; !point_equal(tile, gap); tile = heading_step(tile, way))
        input_tap(input, way);
}

/* The moves come first, since a listener who knows the board can stop there. */
static void put_in_words(const void *state, Buffer *out)
{
    const Board *board = &((const FifteenState *)state)->board;
    for (Heading way = 0; way < HEADING_COUNT; way++) {
        Board next = *board;
        if (!board_solved(board) && board_slide(&next, way))
            buffer_printf(out, "%s slides %d. ", heading_name(way), next.tiles[board->gap]);
    }
    for (int place = 0; place < board_places(board); place++) {
        Point at = board_point(board, place);
        if (at.x == 0)
            buffer_printf(out, "Row %d: ", at.y + 1);
        if (board->tiles[place])
            buffer_add_int(out, board->tiles[place]);
        else
            buffer_add_text(out, "gap");
        buffer_add_text(out, at.x + 1 < board->size ? ", " : ". ");
    }
    buffer_printf(out, "Steps: %d.", ((const FifteenState *)state)->moves);
}

static void describe(const void *state, cJSON *fields)
{
    const FifteenState *game = state;
    json_add_int(fields, "size", game->board.size);
    cJSON *tiles = cJSON_AddArrayToObject(fields, "tiles");
    for (int place = 0; place < board_places(&game->board); place++)
        cJSON_AddItemToArray(tiles, json_new_int(game->board.tiles[place]));
    json_add_int(fields, "moves", game->moves);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)seat;
    const FifteenState *game = state;
    return solver_choose(notes, &game->board, input);
}

const Game fifteen_game = {
    .id = "fifteen",
    .title = "15 Puzzle",
    .help = "Slide the tiles into order, with the gap last, in as few steps as you can. "
            "Pick a tile, or an arrow to move one that way.",
    .rules = 1,
    .max_seats = 1,
    .low_score_wins = true,
    .options =
        {
            [SIZE] = {"size", OPTION_INT, 4, BOARD_MIN_SIZE, BOARD_MAX_SIZE, "tiles along a side"},
            [SHUFFLE] = {"shuffle", OPTION_INT, 100, 0, 10000,
                         "random moves from the goal; 0 for any board"},
            [TILES] = {"tiles", OPTION_TEXT, 0, 0, 0, "your own board, row by row; 0 is the gap"},
        },
    .actions = {HEADING_ACTIONS, {.label = "hint", .keys = {"tab"}, .kind = ACTION_HINT}},
    .phrases =
        {[SAY_ROW] = "{seat} finished a row", [SAY_SOLVED] = "{seat} solved it on move {score}"},
    .voice = {WAVE_SINE, .pitch = 330, .note_ms = 90, .slide = -2},
    .state_size = sizeof(FifteenState),
    .pilot_size = sizeof(Solver),
    .settle = settle,
    .hz = hz,
    .init = init,
    .step = step,
    .outcome = outcome,
    .cues = cues,
    .draw = draw,
    .draw_ghost = draw_ghost,
    .click = click,
    .put_in_words = put_in_words,
    .describe = describe,
    .autopilot = autopilot,
};
