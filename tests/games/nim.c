/* A turn-based game for two, which no listed game is: take one or two sticks, and take the last. */
#include "server/games/game.h"

#include <assert.h>

enum { STICKS = 20, SEATS = 2 };

typedef struct {
    int sticks, turn;
} State;

static int hz(const GameOptions *options)
{
    (void)options;
    return 0;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    (void)options;
    (void)seed;
    (void)seats;
    *(State *)state = (State){STICKS, 0};
}

static bool step(void *state, const SeatInput inputs[])
{
    State *game = state;
    assert(inputs[0].tap_count + inputs[1].tap_count == 1);
    int taken = inputs[game->turn].taps[0] + 1;
    if (inputs[game->turn].tap_count == 0 || taken > game->sticks)
        return false;
    game->sticks -= taken;
    game->turn = (game->turn + (game->sticks > 0)) % SEATS;
    return true;
}

static void outcome(const void *state, GameOutcome *result)
{
    const State *game = state;
    if (game->sticks > 0)
        return;
    result->status = GAME_WON;
    result->winner = game->turn;
    result->scores[game->turn] = 1;
}

static void draw(const void *state, Canvas *canvas)
{
    canvas_reset(canvas, STICKS, 1);
    for (int x = 0; x < ((const State *)state)->sticks; x++)
        canvas_put(canvas, x, 0, '|', style_fg(COLOUR_DEFAULT));
}

static void describe(const void *state, cJSON *fields)
{
    const State *game = state;
    json_add_int(fields, "sticks", game->sticks);
    json_add_int(fields, "turn", game->turn);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    const State *game = state;
    if (seat == game->turn)
        input_tap(input, game->sticks % 3 == 2);
    return true;
}

const Game nim_game = {
    .id = "nim",
    .title = "Nim",
    .help = "Take one or two sticks in turn. Whoever takes the last one wins.",
    .rules = 1,
    .min_seats = SEATS,
    .max_seats = SEATS,
    .actions = {{.label = "take one", .keys = {"1"}}, {.label = "take two", .keys = {"2"}}},
    .state_size = sizeof(State),
    .hz = hz,
    .init = init,
    .step = step,
    .outcome = outcome,
    .draw = draw,
    .describe = describe,
    .autopilot = autopilot,
};
