/* Invaders: hold off wave after wave, alone or side by side. */
#include "server/games/invaders/invaders.h"

#include "server/games/heading.h"

#include <string.h>

enum { LEVEL };
enum { OUT_TICKS = 20 * INVADERS_HZ };
enum { SAUCER_WAIT = 25 * INVADERS_HZ, SAUCER_SPREAD = 2 * INVADERS_HZ };
enum { SAUCER_ESCORT = 8, SAUCER_TICKS_PER_CELL = 3 };
enum { LEAST_BEAT_TICKS = 12, ALARMING_ROW = BUNKER_ROW - ALIEN_HEIGHT };

static int hz(const GameOptions *options)
{
    (void)options;
    return INVADERS_HZ;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    InvadersState *game = state;
    game->rng.state = seed;
    game->seats = seats;
    game->level = options->values[LEVEL];
    game->saucer.wait = SAUCER_WAIT;
    for (int seat = 0; seat < seats; seat++) {
        game->ships[seat].x = ship_home(game, seat);
        game->ships[seat].lives = START_LIVES;
    }
    game->wave = waves_plan(game);
    waves_start(game);
}

static void init_2(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    InvadersState *game = state;
    game->varied = true;
    game->out_ticks = OUT_TICKS;
    init(game, options, seed, seats);
}

static void run_timers(InvadersState *game)
{
    game->tick++;
    game->saucer.prize_ticks -= game->saucer.prize_ticks > 0;
    game->mothership.prize_ticks -= game->mothership.prize_ticks > 0;
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            game->blasts[i].ticks--;
    ships_run_timers(game);
}

static void fly_saucer(InvadersState *game)
{
    Saucer *saucer = &game->saucer;
    if (game->tick % SAUCER_TICKS_PER_CELL == 0)
        saucer->x += saucer->direction;
    if (saucer->x < 0 || saucer->x >= INVADERS_WIDTH)
        saucer->direction = 0;
    if (game->fleet.living < SAUCER_ESCORT || --saucer->wait > 0)
        return;
    saucer->wait = SAUCER_WAIT + rng_between(&game->rng, -SAUCER_SPREAD, SAUCER_SPREAD);
    saucer->direction = rng_below(&game->rng, 2) ? 1 : -1;
    saucer->x = saucer->direction > 0 ? 0 : INVADERS_WIDTH - 1;
}

static void march(InvadersState *game)
{
    Fleet *fleet = &game->fleet;
    Point from = fleet->origin;
    fleet_march(fleet, game->level);
    if (fleet->origin.y > from.y && fleet_has_reached(fleet, ALARMING_ROW)) {
        cues_tell(&game->cues, CUE_DANGER, CUE_NOBODY, CUE_NOBODY,
                  fleet_has_landed(fleet) ? SAY_LANDED : SAY_CLOSING);
    } else if (!point_equal(fleet->origin, from) &&
               game->tick - game->beat_at >= LEAST_BEAT_TICKS) {
        game->beat_at = game->tick;
        cues_add(&game->cues, CUE_MOVE, CUE_NOBODY);
    }
}

static void attack(InvadersState *game)
{
    if (game->fleet.living > 0)
        march(game);
    bunkers_trample(game);
    mothership_step(game);
    divers_launch(game);
    hits_resolve(game);
    bombs_step(game);
    hits_resolve(game);
}

static void end_wave(InvadersState *game)
{
    game->level++;
    game->wave = waves_plan(game);
    cues_tell(&game->cues, CUE_LEVEL, CUE_NOBODY, CUE_NOBODY, SAY_WAVE);
    game->rest_ticks = REST_TICKS;
    memset(game->bombs, 0, sizeof game->bombs);
}

static void next_wave(InvadersState *game)
{
    const WavePlan *wave = &game->wave;
    waves_start(game);
    if (wave->mothership > 0)
        cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_MOTHERSHIP);
    else if (!wave->bunkers)
        cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_NO_BUNKERS);
    else if (wave->armour > 0)
        cues_tell(&game->cues, CUE_APPEAR, CUE_NOBODY, CUE_NOBODY, SAY_ARMOUR);
}

static void rest(InvadersState *game)
{
    if (--game->rest_ticks == 0)
        next_wave(game);
    else if (game->varied && game->rest_ticks == REST_TICKS / 2)
        ships_repair(game);
}

static bool step(void *state, const SeatInput inputs[])
{
    InvadersState *game = state;
    game->cues.count = 0;
    run_timers(game);
    for (int seat = 0; seat < game->seats; seat++)
        ships_steer(game, &game->ships[seat], &inputs[seat]);
    pickups_step(game);
    hits_resolve(game);
    fly_saucer(game);
    divers_fly(game);
    hits_resolve(game);

    if (game->rest_ticks > 0) {
        rest(game);
    } else if (waves_is_cleared(game)) {
        end_wave(game);
    } else if (ships_any_in_play(game)) {
        attack(game);
    } else {
        memset(game->bombs, 0, sizeof game->bombs);
    }
    return true;
}

static void outcome(const void *state, GameOutcome *outcome)
{
    const InvadersState *game = state;
    outcome->level = game->level;
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        outcome->scores[seat] = ship->score;
        outcome->lives += ship->lives;
        outcome->out[seat] = ship_is_out(ship);
    }
    if (ships_have_lost(game))
        outcome->status = GAME_LOST;
}

static const Cues *cues(const void *state)
{
    return &((const InvadersState *)state)->cues;
}

static void draw(const void *state, Canvas *canvas)
{
    invaders_draw(state, canvas);
}

static void draw_ghost(const void *state, int seat, Canvas *canvas)
{
    invaders_draw_ghost(state, seat, canvas);
}

static void draw_ready(const void *state, Canvas *canvas)
{
    invaders_draw_points(state, canvas);
}

static void describe(const void *state, cJSON *fields)
{
    invaders_describe(state, fields);
}

static void describe_2(const void *state, cJSON *fields)
{
    invaders_describe(state, fields);
    invaders_describe_more(state, fields);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    invaders_pilot(state, seat, input);
    return true;
}

/* What every version of the rules has. A step is just enough to clear a bomb that is overhead. */
#define STEERING ACTION_HOLD, .axis = 1, .step = SHIP_REACH + 1, .nudge = 2, .coast = 10
#define ACTIONS                                                                                    \
    [INVADERS_LEFT] = {"left", {"left", "a", "h"}, STEERING},                                      \
    [INVADERS_RIGHT] = {"right", {"right", "d", "l"}, STEERING},                                   \
    [INVADERS_FIRE] = {"fire",     {"space"},  ACTION_HOLD, .sticky = STICKY_SWITCH,               \
                       .nudge = 2, .coast = 30}
#define PHRASES                                                                                    \
    [SAY_SAUCER] = "{seat} shot down the saucer",                                                  \
    [SAY_EXTRA_SHIP] = "{seat} earned an extra ship", [SAY_BOMBED] = "a bomb got {seat}",          \
    [SAY_LAST_SHIP] = "{seat} is down to the last ship",                                           \
    [SAY_CLOSING] = "the invaders are closing in", [SAY_LANDED] = "the invaders have landed",      \
    [SAY_WAVE] = "the sky is clear, and wave {level} is coming"
#define INVADERS                                                                                   \
    .id = "invaders", .title = "Invaders", .cooperative = true,                                    \
    .options = {[LEVEL] = {"level", OPTION_INT, 1, 1, 99, "the wave to start at"}},                \
    .actions = {ACTIONS},                                                                          \
    .voice = {WAVE_SQUARE, .pitch = 220, .note_ms = 90, .slide = -7, .noise = 30, .minor = true},  \
    .state_size = sizeof(InvadersState), .hz = hz, .step = step, .outcome = outcome, .cues = cues, \
    .draw = draw, .draw_ghost = draw_ghost, .draw_ready = draw_ready, .autopilot = autopilot
#define HELP "Shoot the aliens before they land, and shelter from their bombs. "

const Game invaders_game = {
    INVADERS,
    .rules = 1,
    .help = HELP "The saucer is worth up to 300. A friend can fly a second ship.",
    .max_seats = 2,
    .phrases = {PHRASES},
    .init = init,
    .describe = describe,
};

/* Waves that differ, with divers, armour, motherships and pickups. Friends come back. */
const Game invaders_game_2 = {
    INVADERS,
    .rules = 2,
    .help = HELP "Catch the words that fall, and keep off a diver's mark. Up to four can play.",
    .max_seats = INVADERS_SEATS,
    .phrases =
        {
            PHRASES,
            [SAY_DIVE] = "an alien is diving at {seat}",
            [SAY_DIVED_ON] = "a diver crashed into {seat}",
            [SAY_DIVER_SHOT] = "{seat} picked off a diver",
            [SAY_MOTHERSHIP] = "here comes the mothership",
            [SAY_MOTHERSHIP_DOWN] = "{seat} brought down the mothership",
            [SAY_ARMOUR] = "this fleet wears armour",
            [SAY_NO_BUNKERS] = "there is nowhere to hide from this fleet",
            [SAY_PICKUP] = "a pickup is falling",
            [SAY_TRIPLE] = "{seat} has triple shots",
            [SAY_SHIELD] = "{seat} has a shield",
            [SAY_RAPID] = "{seat} has rapid fire",
            [SAY_SHIELD_SPENT] = "a shield saved {seat}",
            [SAY_REPAIRED] = "{seat} has three ships again",
        },
    .seats_come_back = true,
    .easy_looks_away = 47,
    .init = init_2,
    .describe = describe_2,
};
