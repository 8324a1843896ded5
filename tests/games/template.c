/* The smallest whole game, to copy when starting a new one: walk to the coin before time is up. */
#include "common/rng.h"
#include "server/games/game.h"

enum { WIDTH_OPTION };
enum { GO_LEFT, GO_RIGHT };
enum { HZ = 10, TICKS_ALLOWED = 60 * HZ, COINS_TO_WIN = 3 };
enum { SAY_COIN = 1 };

typedef struct {
    Rng rng;
    int width;
    int walker, coin;
    int coins, ticks;
    Cues cues;
} State;

static int hz(const GameOptions *options)
{
    (void)options;
    return HZ;
}

static void drop_coin(State *game)
{
    game->coin = (game->walker + rng_between(&game->rng, 1, game->width - 1)) % game->width;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    (void)seats;
    State *game = state;
    game->rng = (Rng){seed};
    game->width = options->values[WIDTH_OPTION];
    drop_coin(game);
}

static bool step(void *state, const SeatInput inputs[])
{
    State *game = state;
    int stride = input_holds(&inputs[0], GO_RIGHT) - input_holds(&inputs[0], GO_LEFT);
    game->walker = clamp_int(game->walker + stride, 0, game->width - 1);
    game->ticks++;
    game->cues.count = 0;
    if (game->walker == game->coin) {
        game->coins++;
        cues_tell(&game->cues, CUE_SCORE, 0, CUE_NOBODY, SAY_COIN);
        drop_coin(game);
    }
    return true;
}

static void outcome(const void *state, GameOutcome *result)
{
    const State *game = state;
    result->scores[0] = game->coins;
    if (game->coins == COINS_TO_WIN)
        result->status = GAME_WON;
    else if (game->ticks == TICKS_ALLOWED)
        result->status = GAME_LOST;
}

static const Cues *cues(const void *state)
{
    return &((const State *)state)->cues;
}

static void draw(const void *state, Canvas *canvas)
{
    const State *game = state;
    canvas_reset(canvas, game->width + 2, 3);
    canvas_box(canvas, 0, 0, canvas->width, canvas->height, style_fg(COLOUR_DEFAULT), "┌┐└┘─│");
    canvas_put(canvas, 1 + game->coin, 1, '$', style_fg(178));
    canvas_put(canvas, 1 + game->walker, 1, '@', style_fg(33));
    canvas->focus[0] = (Point){1 + game->walker, 1};
}

static void describe(const void *state, cJSON *fields)
{
    const State *game = state;
    json_add_int(fields, "walker", game->walker);
    json_add_int(fields, "coin", game->coin);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)seat;
    (void)notes;
    const State *game = state;
    input_hold(input, game->coin < game->walker ? GO_LEFT : GO_RIGHT);
    return true;
}

const Game template_game = {
    .id = "template",
    .title = "Coin Walk",
    .help = "Collect three coins within a minute.",
    .rules = 1,
    .max_seats = 1,
    .options = {[WIDTH_OPTION] = {"width", OPTION_INT, 30, 2, 78, "length of the road"}},
    .actions =
        {
            [GO_LEFT] = {.label = "left", .keys = {"left", "a", "h"}, .kind = ACTION_HOLD},
            [GO_RIGHT] = {.label = "right", .keys = {"right", "d", "l"}, .kind = ACTION_HOLD},
        },
    .phrases = {[SAY_COIN] = "{seat} picked up coin {score}"},
    .voice = {WAVE_SQUARE, .pitch = 494, .note_ms = 120},
    .state_size = sizeof(State),
    .hz = hz,
    .init = init,
    .step = step,
    .outcome = outcome,
    .cues = cues,
    .draw = draw,
    .describe = describe,
    .autopilot = autopilot,
};
