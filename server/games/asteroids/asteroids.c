/* Asteroids: break up the rocks, wave after wave, alone or with friends. */
#include "server/games/asteroids/asteroids.h"

enum { LEVEL, VERSUS };
enum { LULL_TICKS = 2 * ASTEROIDS_HZ, TURNING_AXIS = 1 };

static const AsteroidsRules rules_1 = {.turn_rates = {2, 2, 4, 5, 6, 6, 6, 6, 6, 6, 6, 6},
                                       .hardest_level = 17};
/* The slow start of a turn matters most from far away, where a key shows its effect late. */
static const AsteroidsRules rules_2 = {
    .turn_rates = {2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6},
    .aim_help = FIXED_TURN / 32,
    .extra_ship_rise = 10000,
    .hardest_level = 40,
    .has_novelties = true,
    .has_beacons = true,
};

static int hz(const GameOptions *options)
{
    (void)options;
    return ASTEROIDS_HZ;
}

static void start(AsteroidsState *game, const GameOptions *options, uint64_t seed, int seats)
{
    game->rng.state = seed;
    game->seats = seats;
    game->level = options->values[LEVEL];
    if (game->versus)
        game->first_seat = rng_below(&game->rng, seats);
    for (int seat = 0; seat < seats; seat++)
        asteroids_start_ship(game, seat);
    asteroids_start_wave(game);
    asteroids_dismiss_saucer(game);
    asteroids_start_schedule(game);
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    AsteroidsState *game = state;
    game->rules = rules_1;
    start(game, options, seed, seats);
}

static void init_2(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    AsteroidsState *game = state;
    game->rules = rules_2;
    game->versus = options->values[VERSUS];
    start(game, options, seed, seats);
}

static void move_shots(Shot shots[], int count)
{
    for (Shot *shot = shots; shot < shots + count; shot++) {
        if (shot->ticks > 0) {
            asteroids_drift(&shot->body);
            shot->ticks--;
        }
    }
}

static void move_all(AsteroidsState *game)
{
    for (Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        asteroids_drift(&ship->body);
        move_shots(ship->shots, MAX_SHOTS);
    }
    for (int i = 0; i < game->rock_count; i++)
        asteroids_drift(&game->rocks[i].body);
    if (game->saucer.present)
        asteroids_drift(&game->saucer.body);
    move_shots(game->saucer.shots, SAUCER_SHOTS);
}

/* In versus the rocks are only cover, and more come at once. */
static void follow_empty_space(AsteroidsState *game)
{
    if (game->versus) {
        asteroids_start_wave(game);
    } else if (++game->lull >= LULL_TICKS) {
        game->level++;
        asteroids_tell(game, CUE_LEVEL, NULL, SAY_WAVE);
        asteroids_start_wave(game);
    }
}

static bool step(void *state, const SeatInput inputs[])
{
    AsteroidsState *game = state;
    game->tick++;
    game->cues.count = 0;
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            game->blasts[i].ticks--;
    for (int turn = 0; turn < game->seats; turn++) {
        int seat = asteroids_seat_in_turn(game, turn);
        asteroids_run_ship(game, seat, &inputs[seat]);
    }
    if (game->rules.has_novelties)
        asteroids_run_novelties(game);
    asteroids_run_saucer(game);
    asteroids_collide(game);
    move_all(game);
    if (game->rock_count == 0 && !game->saucer.present)
        follow_empty_space(game);
    return true;
}

/* A team's game goes on until the last wreck has drifted apart. */
static void outcome(const void *state, GameOutcome *outcome)
{
    const AsteroidsState *game = state;
    outcome->status = GAME_LOST;
    outcome->level = game->level;
    outcome->ends_at = game->versus ? VERSUS_TICKS : 0;
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        outcome->scores[seat] = ship->score;
        outcome->lives += ship->lives;
        outcome->out[seat] = asteroids_is_out(ship);
        if (!outcome->out[seat])
            outcome->status = GAME_PLAYING;
    }
    if (asteroids_time_is_up(game))
        contest_declare(outcome, asteroids_verdict(game));
}

static const Cues *cues(const void *state)
{
    return &((const AsteroidsState *)state)->cues;
}

static void draw(const void *state, Canvas *canvas)
{
    asteroids_draw(state, canvas);
}

static void draw_ghost(const void *state, int seat, Canvas *canvas)
{
    asteroids_draw_ghost(state, seat, canvas);
}

static void describe(const void *state, cJSON *fields)
{
    asteroids_describe(state, false, fields);
}

static void describe_2(const void *state, cJSON *fields)
{
    asteroids_describe(state, true, fields);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    const AsteroidsState *game = state;
    asteroids_pilot(game, &game->ships[seat], input);
    return true;
}

#define TURNING ACTION_HOLD, TURNING_AXIS, STICKY_GO, .nudge = 2, .coast = 4
#define BURNING ACTION_HOLD, .step = 6, .nudge = 4, .coast = 8
#define ACTIONS                                                                                    \
    [TURN_LEFT] = {"left", {"left", "a", "h"}, TURNING},                                           \
    [TURN_RIGHT] = {"right", {"right", "d", "l"}, TURNING},                                        \
    [THRUST] = {"thrust", {"up", "w", "k"}, BURNING},                                              \
    [HYPERSPACE] = {"hyperspace", {"down", "s", "j"}, .kind = ACTION_TAP},                         \
    [FIRE] = {"fire", {"space"}, ACTION_HOLD, .sticky = STICKY_SWITCH, .nudge = 3, .coast = 30}
#define VOICE WAVE_SAWTOOTH, .pitch = 147, .note_ms = 170, .slide = -12, .noise = 80, .minor = true
#define HELP                                                                                       \
    "Turn, thrust and shoot the rocks to dust, and watch out for saucers. "                        \
    "Hyperspace is a way out, but not a safe one."
#define PHRASES                                                                                    \
    [SAY_ROCK] = "a rock got {seat}", [SAY_RAMMED] = "{seat} rammed the saucer",                   \
    [SAY_SHOT_DOWN] = "the saucer got {seat}", [SAY_BAD_JUMP] = "{seat} broke up in hyperspace",   \
    [SAY_JUMP] = "{seat} jumped into hyperspace", [SAY_SAUCER] = "here comes a saucer",            \
    [SAY_SAUCER_DOWN] = "{seat} brought down the saucer",                                          \
    [SAY_EXTRA_SHIP] = "{seat} earned an extra ship", [SAY_WAVE] = "here comes wave {level}"
#define ASTEROIDS                                                                                  \
    .id = "asteroids", .title = "Asteroids", .help = HELP, .max_seats = ASTEROIDS_SEATS,           \
    .cooperative = true, .actions = {ACTIONS}, .voice = {VOICE},                                   \
    .state_size = sizeof(AsteroidsState), .hz = hz, .step = step, .outcome = outcome,              \
    .cues = cues, .draw = draw, .draw_ghost = draw_ghost, .autopilot = autopilot
#define LEVEL_OPTION [LEVEL] = {"level", OPTION_INT, 1, 1, 99, "the wave to start on"}

const Game asteroids_game = {
    ASTEROIDS,    .rules = 1,           .options = {LEVEL_OPTION}, .phrases = {PHRASES},
    .init = init, .describe = describe,
};

/* A forgiving gun, something new each minute, friends who come back, and versus. */
const Game asteroids_game_2 = {
    ASTEROIDS,
    .rules = 2,
    .options = {LEVEL_OPTION, [VERSUS] = {"versus", OPTION_BOOL, false, 0, 1,
                                          "a 90-second dogfight for 2 to 4"}},
    .contest_option = "versus",
    .phrases =
        {
            PHRASES,
            [SAY_TRIPLE] = "a triple gun is there for the taking",
            [SAY_SHIELD] = "a shield is there for the taking",
            [SAY_PIERCE] = "piercing shots are there for the taking",
            [SAY_TNT] = "that rock is full of TNT",
            [SAY_HUNTER] = "here comes a rock that hunts",
            [SAY_TOOK_TRIPLE] = "{seat} has a triple gun",
            [SAY_TOOK_SHIELD] = "{seat} has a shield",
            [SAY_TOOK_PIERCE] = "{seat} has piercing shots",
            [SAY_BLAST] = "{seat} set off the TNT",
            [SAY_BEACON] = "{seat} is calling for help",
            [SAY_RESCUED] = "{by} rescued {seat}",
            [SAY_RETURNED] = "{seat} is back with a new ship",
            [SAY_RIVAL_DOWN] = "{by} shot down {seat}",
        },
    .seats_come_back = true,
    .easy_looks_away = 40,
    .init = init_2,
    .describe = describe_2,
};
