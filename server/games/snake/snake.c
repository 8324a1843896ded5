/* Snake: eat, grow, and outlive the others. */
#include "server/games/snake/snake.h"

#include "server/games/snake/pilot.h"

#include <string.h>

enum { WIDTH, HEIGHT, SPEED, WRAP, APPLES, CLASSIC };
enum { START_LENGTH = 3, CLASSIC_START = 2, CLASSIC_APPLE = 5 };
enum { RISING_HZ = 60, LEAST_GRACE = 2, GRACES_PER_SECOND = 6 };

/* A 0 asks for the usual value, as leaving it out does. */
static bool settle(GameOptions *options, int seats, Problem *problem)
{
    (void)seats;
    (void)problem;
    static const int classic[] = {
        [WIDTH] = 15, [HEIGHT] = 15, [SPEED] = 8, [WRAP] = true, [APPLES] = 1};
    for (int option = 0; option < COUNT_OF(classic); option++)
        if (options->values[CLASSIC] &&
            (!options->given[option] || (option != WRAP && !options->values[option])))
            options->values[option] = classic[option];
    return true;
}

static int hz(const GameOptions *options)
{
    return options->values[SPEED] ? options->values[SPEED] : RISING_HZ;
}

/* Each seat has a row of its own, and the same way to go before the wall. Where there are many,
 * every other one starts from the right, so that each has space to turn. */
static void place_snake(SnakeState *game, int seat)
{
    bool is_crowded = game->seats > SNAKE_FEW_SEATS;
    int length = min_int(START_LENGTH, game->width / (is_crowded ? 4 : 2));
    Point at = {max_int(0, game->width / 4 - length + 1),
                (2 * seat + 1) * game->height / (2 * game->seats)};
    if (game->classic) {
        length = 1;
        at.x = min_int(CLASSIC_START, is_crowded ? game->width / 2 - 1 : game->width);
        at.y = (CLASSIC_START + seat * game->height / game->seats) % game->height;
    }
    Snake *snake = &game->snakes[seat];
    snake->alive = true;
    snake->heading = is_crowded && seat % 2 ? HEADING_LEFT : HEADING_RIGHT;
    at.x = snake->heading == HEADING_LEFT ? game->width - 1 - at.x : at.x;
    snake->tail = at;
    for (int i = 0; i < length; i++, at = heading_step(at, snake->heading))
        snake_extend(game, snake, at);
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    SnakeState *game = state;
    game->rng.state = seed;
    game->seats = seats;
    game->hz = hz(options);
    game->width = options->values[WIDTH];
    game->height = options->values[HEIGHT];
    game->apples_wanted = options->values[APPLES] ? options->values[APPLES] : seats - seats / 4;
    game->wrap = options->values[WRAP] != 0;
    game->classic = options->values[CLASSIC] != 0;
    for (int seat = 0; seat < seats; seat++)
        place_snake(game, seat);
    Point classic_apple = {min_int(CLASSIC_APPLE, game->width - 1),
                           min_int(CLASSIC_APPLE, game->height - 1)};
    if (game->classic && snake_square(game, classic_apple) == SQUARE_EMPTY)
        snake_put_apple(game, classic_apple);
    snake_restock_apples(game);
}

static void init_2(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    SnakeState *game = state;
    init(game, options, seed, seats);
    if (game->classic)
        return;
    game->rising = options->values[SPEED] == 0;
    game->ticks_to_move = game->rising ? snake_ticks_per_move(game) : 0;
    game->grace = (uint8_t)max_int(LEAST_GRACE, options->values[SPEED] / GRACES_PER_SECOND);
    if (seats > 1)
        snake_start_contest(game);
}

static void init_3(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    SnakeState *game = state;
    game->level.number = !options->values[CLASSIC] && seats == 1;
    game->closes_in = !options->values[CLASSIC] && seats > 1;
    init_2(game, options, seed, seats);
}

static void queue_turn(const SnakeState *game, Snake *snake, Heading turn)
{
    bool queued = snake->turn_count > 0;
    Heading last = queued ? snake->turns[snake->turn_count - 1] : snake->heading;
    Heading back = heading_reverse(queued ? last : snake_last_move(game, snake));
    if (snake->turn_count < SNAKE_MAX_TURNS && turn != last && turn != back)
        snake->turns[snake->turn_count++] = (uint8_t)turn;
}

static void take_turn(Snake *snake)
{
    if (!snake->alive || snake->turn_count == 0)
        return;
    snake->heading = snake->turns[0];
    snake->turn_count--;
    memmove(snake->turns, snake->turns + 1, snake->turn_count);
}

static void change_board(SnakeState *game)
{
    bool plays_levels = game->level.number > 0 && game->snakes[0].alive;
    if (game->seats > 1)
        snake_run_contest(game);
    if (plays_levels)
        snake_run_levels(game);
    if (plays_levels || (game->closes_in && !snake_contest_is_over(game)))
        snake_raise_walls(game);
    snake_restock_apples(game);
    if (plays_levels)
        snake_run_fruit(game);
}

static bool step(void *state, const SeatInput inputs[])
{
    SnakeState *game = state;
    game->tick++;
    game->cues.count = 0;
    for (int seat = 0; seat < game->seats; seat++)
        for (int i = 0; i < inputs[seat].tap_count && game->snakes[seat].alive; i++)
            if (inputs[seat].taps[i] < HEADING_COUNT)
                queue_turn(game, &game->snakes[seat], inputs[seat].taps[i]);
    if (game->rising && --game->ticks_to_move > 0)
        return true;
    for (int seat = 0; seat < game->seats; seat++)
        take_turn(&game->snakes[seat]);
    snake_move_all(game);
    change_board(game);
    game->ticks_to_move = game->rising ? snake_ticks_per_move(game) : 0;
    return true;
}

static void outcome(const void *state, GameOutcome *outcome)
{
    const SnakeState *game = state;
    outcome->level = game->level.number;
    for (int seat = 0; seat < game->seats; seat++) {
        outcome->scores[seat] = game->snakes[seat].score;
        outcome->out[seat] = !game->snakes[seat].alive;
        outcome->lives += game->snakes[seat].alive;
    }
    if (game->seats > 1)
        snake_judge_contest(game, outcome);
    else if (!game->snakes[0].alive)
        outcome->status = GAME_LOST;
    else if (snake_board_is_full(game))
        outcome->status = GAME_WON;
}

static const Cues *cues(const void *state)
{
    return &((const SnakeState *)state)->cues;
}

static void draw(const void *state, Canvas *canvas)
{
    snake_draw(state, canvas);
}

static void draw_ghost(const void *state, int seat, Canvas *canvas)
{
    snake_draw_ghost(state, seat, canvas);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    snake_pilot_steer(notes, state, seat, input);
    return true;
}

/* What every version of the rules has. */
#define PHRASES                                                                                    \
    [SAY_WALL] = "{seat} hit the wall", [SAY_ITSELF] = "{seat} got tied in a knot",                \
    [SAY_HEAD_ON] = "{by} and {seat} met head-on", [SAY_CUT_OFF] = "{by} cut off {seat}",          \
    [SAY_WRECK] = "{seat} ran into what was left of {by}",                                         \
    [SAY_ESCAPE] = "{seat} turned just in time", [SAY_APPLES] = "{seat} has eaten {score} apples", \
    [SAY_LEVEL] = "on to level {level}, with new walls",                                           \
    [SAY_FRUIT] = "a bonus fruit, but not for long",                                               \
    [SAY_FRUIT_EATEN] = "{seat} got the bonus fruit", [SAY_CLOSING] = "the walls are closing in"
#define SNAKE                                                                                      \
    .id = "snake", .title = "Snake", .actions = {HEADING_ACTIONS},                                 \
    .state_size = sizeof(SnakeState), .pilot_size = sizeof(SnakePilot), .settle = settle,          \
    .hz = hz, .step = step, .outcome = outcome, .cues = cues, .phrases = {PHRASES},                \
    .voice = {WAVE_TRIANGLE, .pitch = 392, .note_ms = 130, .slide = 5, .noise = 10}, .draw = draw, \
    .draw_ghost = draw_ghost, .autopilot = autopilot
#define BOARD_OPTIONS                                                                              \
    [WIDTH] = {"width", OPTION_INT, 38, 4, SNAKE_MAX_WIDTH, "squares across"},                     \
    [HEIGHT] = {"height", OPTION_INT, 19, 4, SNAKE_MAX_HEIGHT, "squares down"},                    \
    [WRAP] = {"wrap", OPTION_BOOL, false, 0, 1, "no border: come back on the far side"},           \
    [CLASSIC] = {"classic", OPTION_BOOL, false, 0, 1, "a small wrapping board of letters"}
#define ONE_APPLE [APPLES] = {"apples", OPTION_INT, 1, 1, 100, "apples on the board at once"}
#define RISING_SPEED                                                                               \
    [SPEED] = {"speed", OPTION_INT, 0, 0, 60, "moves a second; 0 starts gently and rises"}
#define HELP                                                                                       \
    "Eat apples and grow. Keep clear of walls and snakes, yourself included. With friends, the "   \
    "last one alive wins"

const Game snake_game = {
    SNAKE,
    .rules = 1,
    .help = HELP ".",
    .max_seats = SNAKE_FEW_SEATS,
    .options = {BOARD_OPTIONS,
                ONE_APPLE, [SPEED] = {"speed", OPTION_INT, 10, 1, 60, "moves a second"}},
    .init = init,
    .describe = snake_describe,
};

/* A moment of grace before a crash, a pace that rises, and a clock on contests. */
const Game snake_game_2 = {
    SNAKE,
    .rules = 2,
    .help = HELP ", or the longest when time is up.",
    .max_seats = SNAKE_FEW_SEATS,
    .options = {BOARD_OPTIONS, ONE_APPLE, RISING_SPEED},
    .init = init_2,
    .describe = snake_describe_2,
};

/* Levels and fruit for one. For up to eight, more to eat and walls that close in. */
const Game snake_game_3 = {
    SNAKE,
    .rules = 3,
    .help = HELP ", and the walls close in.",
    .max_seats = GAME_MAX_SEATS,
    .demo_seats = 6, /* a contest is the better show */
    .options = {BOARD_OPTIONS, RISING_SPEED,
                [APPLES] = {"apples", OPTION_INT, 0, 0, 100,
                            "apples on the board at once; 0 suits the number of snakes"}},
    .init = init_3,
    .describe = snake_describe_3,
};
