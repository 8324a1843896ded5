/* Slasher: steer by dropping mirrors, and catch the snitch. */
#include "server/games/slasher/slasher.h"

enum { WIDTH, HEIGHT, SPEED, CLASSIC };

static const SlasherRules rules_1 = {
    .snitches_per_level = 3,
    .first_pursuers = SLASHER_MAX_PURSUERS,
    .levels_per_pursuer = 1,
    .levels_per_pace = 1,
    .first_rest = 48,
    .rest_per_level = 3,
    .blade_level = SLASHER_NEVER,
    .flight_level = SLASHER_NEVER,
};

static const SlasherRules rules_2 = {
    .snitches_per_level = 5,
    .first_pursuers = 1,
    .levels_per_pursuer = 2,
    .levels_per_pace = 3,
    .first_rest = 120,
    .rest_per_level = 4,
    .blade_level = 5,
    .flight_level = 8,
    .escapes_count = true,
    .gives_lives_back = true,
    .mirrors_crumble = true,
    .shows_turns = true,
    .times_contests = true,
};

static bool settle(GameOptions *options, int seats, Problem *problem)
{
    (void)seats;
    (void)problem;
    static const int classic[] = {[WIDTH] = 80, [HEIGHT] = 50, [SPEED] = 30};
    for (int option = 0; option < COUNT_OF(classic); option++)
        if (options->values[CLASSIC] && !options->given[option])
            options->values[option] = classic[option];
    return true;
}

static int hz(const GameOptions *options)
{
    return options->values[SPEED];
}

static void begin(SlasherState *game, const GameOptions *options, uint64_t seed, int seats,
                  const SlasherRules *rules)
{
    game->rng.state = seed;
    game->rules = *rules;
    game->seats = (uint8_t)seats;
    game->width = (uint8_t)options->values[WIDTH];
    game->height = (uint8_t)options->values[HEIGHT];
    game->speed = (uint8_t)options->values[SPEED];
    game->classic = options->values[CLASSIC] != 0;
    slasher_place_heroes(game);
    slasher_place_snitch(game);
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    begin(state, options, seed, seats, &rules_1);
}

static void init_2(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    begin(state, options, seed, seats, options->values[CLASSIC] ? &rules_1 : &rules_2);
}

static bool step(void *state, const SeatInput inputs[])
{
    SlasherState *game = state;
    game->tick++;
    game->cues.count = 0;
    game->news_ticks -= game->news_ticks > 0;
    slasher_move_heroes(game, inputs);
    slasher_update_blades(game);
    unsigned catchers = slasher_move_snitch(game);
    slasher_move_pursuers(game);
    slasher_renew_snitch(game, catchers);
    return true;
}

/* The seat with the best score, unless that is shared. */
static int leader(const SlasherState *game)
{
    ContestVerdict verdict = slasher_judge(game);
    bool went_by_score = verdict.merit == 0;
    return went_by_score ? verdict.winner : GAME_NO_WINNER;
}

static void outcome(const void *state, GameOutcome *outcome)
{
    const SlasherState *game = state;
    outcome->level = slasher_level(game);
    for (int seat = 0; seat < game->seats; seat++) {
        outcome->scores[seat] = game->heroes[seat].score;
        outcome->out[seat] = game->heroes[seat].lives == 0;
        outcome->lives += game->heroes[seat].lives;
    }
    bool won = game->classic && game->catches > 0;
    bool timed = slasher_is_timed(game);
    outcome->ends_at = timed ? SLASHER_CONTEST_SECONDS * game->speed : 0;
    if (timed && slasher_ticks_left(game) <= 0)
        contest_declare(outcome, slasher_judge(game));
    if (timed || (!won && outcome->lives > 0))
        return;
    outcome->winner = game->seats > 1 ? leader(game) : GAME_NO_WINNER;
    outcome->status = won || outcome->winner != GAME_NO_WINNER ? GAME_WON : GAME_LOST;
}

static const Cues *cues(const void *state)
{
    return &((const SlasherState *)state)->cues;
}

static void draw(const void *state, Canvas *canvas)
{
    slasher_draw(state, canvas);
}

static void draw_ghost(const void *state, int seat, Canvas *canvas)
{
    slasher_draw_ghost(state, seat, canvas);
}

static void draw_ready(const void *state, Canvas *canvas)
{
    slasher_draw_ready(state, canvas);
}

static void describe(const void *state, cJSON *fields)
{
    slasher_describe(state, fields);
}

static void describe_2(const void *state, cJSON *fields)
{
    slasher_describe_2(state, fields);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    Mirror mirror = slasher_choose_mirror(state, seat);
    if (mirror != MIRROR_NONE)
        input_tap(input, mirror);
    return true;
}

/* What the versions have in common. */
#define SLASHER                                                                                    \
    .id = "slasher", .title = "Slasher", .max_seats = SLASHER_SEATS,                               \
    .options =                                                                                     \
        {                                                                                          \
            [WIDTH] = {"width", OPTION_INT, 38, 10, SLASHER_MAX_WIDTH, "cells across"},            \
            [HEIGHT] = {"height", OPTION_INT, 18, 10, SLASHER_MAX_HEIGHT, "cells down"},           \
            [SPEED] = {"speed", OPTION_INT, 12, 1, 60, "cells a second"},                          \
            [CLASSIC] = {"classic", OPTION_BOOL, false, 0, 1,                                      \
                         "a big fast arena with no pursuers: one catch wins"},                     \
    },                                                                                             \
    .actions =                                                                                     \
        {                                                                                          \
            [MIRROR_BACK] = {.label = "mirror \\", .keys = {"left", "a", "h", "\\"}},              \
            [MIRROR_FORWARD] = {.label = "mirror /", .keys = {"right", "d", "l", "/"}},            \
    },                                                                                             \
    .phrases =                                                                                     \
        {                                                                                          \
            [SAY_CATCH] = "{seat} caught the snitch",                                              \
            [SAY_STOLEN] = "{seat} beat {by} to the snitch",                                       \
            [SAY_QUICK] = "{seat} caught the snitch in a flash",                                   \
            [SAY_HUNTED] = "a pursuer is after {seat}, who has one life left",                     \
            [SAY_HURT] = "a pursuer got {seat}",                                                   \
            [SAY_LAST_LIFE] = "{seat} is down to the last life",                                   \
            [SAY_BLADE] = "a blade is there for the taking",                                       \
            [SAY_ARMED] = "{seat} has the blade",                                                  \
            [SAY_SLASHED] = "{seat} slashed a pursuer",                                            \
            [SAY_TRAPPED] = "a pursuer ran into {seat}'s sharp mirror",                            \
            [SAY_FLIGHT] = "the snitch has taken wing",                                            \
            [SAY_CAUGHT_FLYING] = "{seat} caught the snitch in flight",                            \
            [SAY_LIFE_BACK] = "{seat} has won a life back",                                        \
            [SAY_CRUMBLE] = "the oldest mirrors are crumbling",                                    \
    },                                                                                             \
    .voice = {WAVE_SINE, .pitch = 587, .note_ms = 320, .minor = true},                             \
    .state_size = sizeof(SlasherState), .settle = settle, .hz = hz, .step = step,                  \
    .outcome = outcome, .cues = cues, .draw = draw, .draw_ghost = draw_ghost,                      \
    .draw_ready = draw_ready, .autopilot = autopilot

const Game slasher_game = {
    SLASHER,
    .rules = 1,
    .help = "You never stop: steer by dropping mirrors in your way. Catch the golden snitch, "
            "the sooner the better. Each catch adds a pursuer.",
    .init = init,
    .describe = describe,
};

/* Keys that show their turns, a longer curve with a blade and a flying snitch, and a clock on
 * contests. */
const Game slasher_game_2 = {
    SLASHER,
    .rules = 2,
    .help = "You never stop: steer by dropping mirrors, and each key shows where it sends you. "
            "Catch the golden snitch, the sooner the better, and dodge the pursuers. "
            "With friends, the best score in 90 seconds wins.",
    .seats_come_back = true,
    .easy_looks_away = 45,
    .init = init_2,
    .describe = describe_2,
};
