/* Snake: eat, grow, and outlive the others. */
#include "server/games/snake/snake.h"

#include "server/games/snake/pilot.h"

#include <string.h>

enum { WIDTH, HEIGHT, SPEED, WRAP, APPLES, CLASSIC };
enum { START_LENGTH = 3, CLASSIC_START = 2, CLASSIC_APPLE = 5 };
enum { RISING_HZ = 60, LEAST_GRACE = 2, GRACES_PER_SECOND = 6 };

static bool settle(GameOptions *options, int seats, Problem *problem)
{
    (void)seats;
    (void)problem;
    static const int classic[] = {[WIDTH] = 15, [HEIGHT] = 15, [SPEED] = 8, [WRAP] = true};
    for (int option = 0; option < COUNT_OF(classic); option++)
        if (options->values[CLASSIC] &&
            (!options->given[option] || (option == SPEED && !options->values[SPEED])))
            options->values[option] = classic[option];
    return true;
}

static int hz(const GameOptions *options)
{
    return options->values[SPEED] ? options->values[SPEED] : RISING_HZ;
}

static int squares_without_snake(const SnakeState *game)
{
    int count = game->width * game->height;
    for (int seat = 0; seat < game->seats; seat++)
        count -= game->snakes[seat].length;
    return count;
}

static void put_apple(SnakeState *game, int x, int y)
{
    game->squares[y][x] = SQUARE_APPLE;
    game->apples++;
}

/* Counts its way to the chosen square, since trying at random takes long on a crowded board. */
static void put_random_apple(SnakeState *game)
{
    int skip = rng_below(&game->rng, squares_without_snake(game) - game->apples);
    for (int y = 0; y < game->height; y++) {
        for (int x = 0; x < game->width; x++) {
            if (game->squares[y][x] == SQUARE_EMPTY && skip-- == 0) {
                put_apple(game, x, y);
                return;
            }
        }
    }
}

static void restock_apples(SnakeState *game)
{
    while (game->apples < min_int(game->apples_wanted, squares_without_snake(game)))
        put_random_apple(game);
}

/* Each seat has a row of its own, and the same way to go before the wall. */
static void place_snake(SnakeState *game, int seat)
{
    int length = min_int(START_LENGTH, game->width / 2);
    Point tail = {max_int(0, game->width / 4 - length + 1),
                  (2 * seat + 1) * game->height / (2 * game->seats)};
    if (game->classic) {
        length = 1;
        tail.x = CLASSIC_START;
        tail.y = (CLASSIC_START + seat * game->height / game->seats) % game->height;
    }
    Snake *snake = &game->snakes[seat];
    snake->alive = true;
    snake->heading = HEADING_RIGHT;
    snake->tail = tail;
    for (int i = 0; i < length; i++)
        snake_extend(game, snake, (Point){tail.x + i, tail.y});
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    SnakeState *game = state;
    game->rng.state = seed;
    game->seats = seats;
    game->hz = hz(options);
    game->width = options->values[WIDTH];
    game->height = options->values[HEIGHT];
    game->apples_wanted = options->values[APPLES];
    game->wrap = options->values[WRAP] != 0;
    game->classic = options->values[CLASSIC] != 0;
    for (int seat = 0; seat < seats; seat++)
        place_snake(game, seat);
    if (game->classic)
        put_apple(game, min_int(CLASSIC_APPLE, game->width - 1),
                  min_int(CLASSIC_APPLE, game->height - 1));
    restock_apples(game);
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
        snake_start_clock(game);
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
    restock_apples(game);
    snake_hurry_clock(game);
    game->ticks_to_move = game->rising ? snake_ticks_per_move(game) : 0;
    return true;
}

static void outcome(const void *state, GameOutcome *outcome)
{
    const SnakeState *game = state;
    bool board_full = squares_without_snake(game) == 0;
    for (int seat = 0; seat < game->seats; seat++) {
        outcome->scores[seat] = game->snakes[seat].score;
        outcome->out[seat] = !game->snakes[seat].alive;
        outcome->lives += game->snakes[seat].alive;
    }
    if (game->seats > 1)
        snake_judge_contest(game, board_full, outcome);
    else if (!game->snakes[0].alive)
        outcome->status = GAME_LOST;
    else if (board_full)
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

static void describe_snake(const SnakeState *game, const Snake *snake, cJSON *fields)
{
    cJSON *body = cJSON_AddArrayToObject(fields, "body");
    Point at = snake->tail;
    for (int i = 0; i < snake->length; i++, at = snake_towards_head(game, at))
        cJSON_InsertItemInArray(body, 0, json_new_pair(at.x, at.y));
    json_add_text(fields, "heading", heading_name(snake->heading));
    cJSON_AddBoolToObject(fields, "alive", snake->alive);
}

static void describe(const void *state, cJSON *fields)
{
    const SnakeState *game = state;
    json_add_int(fields, "width", game->width);
    json_add_int(fields, "height", game->height);
    cJSON_AddBoolToObject(fields, "wrap", game->wrap);
    cJSON *apples = cJSON_AddArrayToObject(fields, "apples");
    for (int y = 0; y < game->height; y++)
        for (int x = 0; x < game->width; x++)
            if (game->squares[y][x] == SQUARE_APPLE)
                cJSON_AddItemToArray(apples, json_new_pair(x, y));
    cJSON *snakes = cJSON_AddArrayToObject(fields, "snakes");
    for (int seat = 0; seat < game->seats; seat++)
        describe_snake(game, &game->snakes[seat], json_append_object(snakes));
}

static void describe_2(const void *state, cJSON *fields)
{
    const SnakeState *game = state;
    describe(game, fields);
    json_add_int(fields, "ticks_to_move", max_int(1, game->ticks_to_move));
    cJSON_AddItemToObject(fields, "ends_at",
                          game->ends_at ? json_new_int(game->ends_at) : cJSON_CreateNull());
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
    [SAY_ESCAPE] = "{seat} turned just in time", [SAY_APPLES] = "{seat} has eaten {score} apples"
#define SNAKE                                                                                      \
    .id = "snake", .title = "Snake", .max_seats = 4,                                               \
    .demo_seats = 3, /* alone, the autopilot plays for hours */                                    \
        .actions = {HEADING_ACTIONS}, .state_size = sizeof(SnakeState),                            \
    .pilot_size = sizeof(SnakePilot), .settle = settle, .hz = hz, .step = step,                    \
    .outcome = outcome, .cues = cues, .phrases = {PHRASES},                                        \
    .voice = {WAVE_TRIANGLE, .pitch = 392, .note_ms = 130, .slide = 5, .noise = 10}, .draw = draw, \
    .draw_ghost = draw_ghost, .autopilot = autopilot
#define OPTIONS_BUT_SPEED                                                                          \
    [WIDTH] = {"width", OPTION_INT, 38, 4, SNAKE_MAX_WIDTH, "squares across"},                     \
    [HEIGHT] = {"height", OPTION_INT, 19, 4, SNAKE_MAX_HEIGHT, "squares down"},                    \
    [WRAP] = {"wrap", OPTION_BOOL, false, 0, 1, "no walls: come back on the far side"},            \
    [APPLES] = {"apples", OPTION_INT, 1, 1, 100, "apples on the board at once"},                   \
    [CLASSIC] = {"classic", OPTION_BOOL, false, 0, 1, "a small wrapping board of letters"}
#define HELP                                                                                       \
    "Eat apples and grow. Keep clear of walls and snakes, yourself included. With friends, the "   \
    "last one alive wins"

const Game snake_game = {
    SNAKE,
    .rules = 1,
    .help = HELP ".",
    .options = {OPTIONS_BUT_SPEED, [SPEED] = {"speed", OPTION_INT, 10, 1, 60, "moves a second"}},
    .init = init,
    .describe = describe,
};

/* A moment of grace before a crash, a pace that rises, and a clock on contests. */
const Game snake_game_2 = {
    SNAKE,
    .rules = 2,
    .help = HELP ", or the longest when time is up.",
    .options = {OPTIONS_BUT_SPEED, [SPEED] = {"speed", OPTION_INT, 0, 0, 60,
                                              "moves a second; 0 starts gently and rises"}},
    .init = init_2,
    .describe = describe_2,
};
