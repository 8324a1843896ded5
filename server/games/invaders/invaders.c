/* Invaders: hold off wave after wave, alone or side by side. */
#include "server/games/invaders/invaders.h"

#include "server/games/heading.h"

#include <string.h>

enum { LEVEL };
enum { START_LIVES = 3, REST_TICKS = 2 * INVADERS_HZ, FIRST_BOMB_TICKS = 3 * INVADERS_HZ / 2 };
/* Without this, a held key would shred the bunker overhead in a moment. */
enum { RELOAD_TICKS = 10 };
enum { SAUCER_WAIT = 25 * INVADERS_HZ, SAUCER_SPREAD = 2 * INVADERS_HZ };
enum { SAUCER_ESCORT = 8, SAUCER_TICKS_PER_CELL = 3 };
enum { LEAST_BEAT_TICKS = 12, ALARMING_ROW = BUNKER_ROW - ALIEN_HEIGHT };

static int hz(const GameOptions *options)
{
    (void)options;
    return INVADERS_HZ;
}

static void start_wave(InvadersState *game)
{
    fleet_muster(&game->fleet, game->level);
    bunkers_build(game);
    game->bomb_wait = FIRST_BOMB_TICKS;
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
    start_wave(game);
}

static void run_timers(InvadersState *game)
{
    game->tick++;
    game->saucer.prize_ticks -= game->saucer.prize_ticks > 0;
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            game->blasts[i].ticks--;
    for (int seat = 0; seat < game->seats; seat++) {
        Ship *ship = &game->ships[seat];
        ship->reload_ticks -= ship->reload_ticks > 0;
        ship->shield_ticks -= ship->shield_ticks > 0;
        if (ship->wreck_ticks == 0 || --ship->wreck_ticks > 0)
            continue;
        ship->shield_ticks = SHIELD_TICKS;
        if (ship->lives == 0)
            cues_add(&game->cues, CUE_OUT, seat);
    }
}

static void move_shot(Missile *shot)
{
    shot->flying = shot->flying && shot->at.y > SAUCER_ROW;
    shot->at.y -= shot->flying;
}

static void steer(InvadersState *game, Ship *ship, const SeatInput *input)
{
    if (!ship_in_play(ship))
        return;
    int way = input_holds(input, INVADERS_RIGHT) - input_holds(input, INVADERS_LEFT);
    ship->x = clamp_int(ship->x + way, SHIP_REACH, INVADERS_WIDTH - 1 - SHIP_REACH);
    if (input_holds(input, INVADERS_FIRE) && !ship->shot.flying && ship->reload_ticks == 0) {
        ship->reload_ticks = RELOAD_TICKS;
        ship->shot.at = (Point){ship->x, GUN_ROW};
        ship->shot.flying = true;
        cues_add(&game->cues, CUE_SHOT, ship_seat(game, ship));
    }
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

static bool any_ship_in_play(const InvadersState *game)
{
    return ship_in_play(&game->ships[0]) || ship_in_play(&game->ships[game->seats - 1]);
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
    march(game);
    bunkers_trample(game);
    hits_resolve(game);
    bombs_step(game);
    hits_resolve(game);
}

static void end_wave(InvadersState *game)
{
    game->level++;
    cues_tell(&game->cues, CUE_LEVEL, CUE_NOBODY, CUE_NOBODY, SAY_WAVE);
    game->rest_ticks = REST_TICKS;
    memset(game->bombs, 0, sizeof game->bombs);
}

static bool step(void *state, const SeatInput inputs[])
{
    InvadersState *game = state;
    game->cues.count = 0;
    run_timers(game);
    for (int seat = 0; seat < game->seats; seat++) {
        move_shot(&game->ships[seat].shot);
        steer(game, &game->ships[seat], &inputs[seat]);
    }
    hits_resolve(game);
    fly_saucer(game);
    hits_resolve(game);

    if (game->rest_ticks > 0) {
        if (--game->rest_ticks == 0)
            start_wave(game);
    } else if (game->fleet.living == 0) {
        end_wave(game);
    } else if (any_ship_in_play(game)) {
        attack(game);
    } else {
        memset(game->bombs, 0, sizeof game->bombs);
    }
    return true;
}

/* The last ship finishes exploding before the game ends. */
static void outcome(const void *state, GameOutcome *outcome)
{
    const InvadersState *game = state;
    bool defended = false;
    outcome->level = game->level;
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        outcome->scores[seat] = ship->score;
        outcome->lives += ship->lives;
        outcome->out[seat] = ship->lives == 0 && ship->wreck_ticks == 0;
        defended = defended || !outcome->out[seat];
    }
    if (!defended || fleet_has_landed(&game->fleet))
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

static void add_point(cJSON *list, Point at)
{
    cJSON_AddItemToArray(list, json_new_pair(at.x, at.y));
}

static void describe_defence(const InvadersState *game, cJSON *fields)
{
    cJSON *ships = cJSON_AddArrayToObject(fields, "ships");
    cJSON *shots = cJSON_AddArrayToObject(fields, "shots");
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        cJSON *entry = json_append_object(ships);
        json_add_int(entry, "x", ship->x);
        json_add_int(entry, "y", HULL_ROW);
        json_add_int(entry, "lives", ship->lives);
        cJSON_AddBoolToObject(entry, "alive", ship_in_play(ship));
        if (ship->shot.flying)
            add_point(shots, ship->shot.at);
    }
    cJSON *bunkers = cJSON_AddArrayToObject(fields, "bunkers");
    for (Point at = {0, BUNKER_ROW}; at.y < BUNKER_ROW + BUNKER_HEIGHT; at.y++)
        for (at.x = 0; at.x < INVADERS_WIDTH; at.x++)
            if (bunkers_cover(game, at))
                add_point(bunkers, at);
}

static void describe_attack(const InvadersState *game, cJSON *fields)
{
    cJSON *aliens = cJSON_AddArrayToObject(fields, "aliens");
    for (int rank = 0; rank < FLEET_ROWS; rank++)
        for (int column = 0; column < FLEET_COLUMNS; column++)
            if (fleet_has(&game->fleet, column, rank))
                add_point(aliens, fleet_place(&game->fleet, column, rank));
    cJSON *bombs = cJSON_AddArrayToObject(fields, "bombs");
    for (int slot = 0; slot < MAX_BOMBS; slot++)
        if (game->bombs[slot].flying)
            add_point(bombs, game->bombs[slot].at);
    const Saucer *saucer = &game->saucer;
    cJSON *place = saucer->direction ? json_new_pair(saucer->x, SAUCER_ROW) : cJSON_CreateNull();
    cJSON_AddItemToObject(fields, "saucer", place);
}

static void describe(const void *state, cJSON *fields)
{
    const InvadersState *game = state;
    json_add_int(fields, "width", INVADERS_WIDTH);
    json_add_int(fields, "height", INVADERS_HEIGHT);
    json_add_int(fields, "level", game->level);
    describe_defence(game, fields);
    describe_attack(game, fields);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    invaders_pilot(state, seat, input);
    return true;
}

const Game invaders_game = {
    .id = "invaders",
    .title = "Invaders",
    .help = "Shoot the aliens before they land, and shelter from their bombs. "
            "The saucer is worth up to 300. A friend can fly a second ship.",
    .rules = 1,
    .max_seats = INVADERS_SEATS,
    .cooperative = true,
    .options = {[LEVEL] = {"level", OPTION_INT, 1, 1, 99, "the wave to start at"}},
    .actions =
        {
            /* A step is just enough to clear a bomb that is dead overhead. */
            [INVADERS_LEFT] = {"left",
                               {"left", "a", "h"},
                               ACTION_HOLD,
                               .axis = 1,
                               .step = SHIP_REACH + 1,
                               .nudge = 2,
                               .coast = 10},
            [INVADERS_RIGHT] = {"right",
                                {"right", "d", "l"},
                                ACTION_HOLD,
                                .axis = 1,
                                .step = SHIP_REACH + 1,
                                .nudge = 2,
                                .coast = 10},
            [INVADERS_FIRE] =
                {"fire", {"space"}, ACTION_HOLD, .sticky = STICKY_SWITCH, .nudge = 2, .coast = 30},
        },
    .phrases =
        {
            [SAY_SAUCER] = "{seat} shot down the saucer",
            [SAY_EXTRA_SHIP] = "{seat} earned an extra ship",
            [SAY_BOMBED] = "a bomb got {seat}",
            [SAY_LAST_SHIP] = "{seat} is down to the last ship",
            [SAY_CLOSING] = "the invaders are closing in",
            [SAY_LANDED] = "the invaders have landed",
            [SAY_WAVE] = "the sky is clear, and wave {level} is coming",
        },
    .voice = {WAVE_SQUARE, .pitch = 220, .note_ms = 90, .slide = -7, .noise = 30, .minor = true},
    .state_size = sizeof(InvadersState),
    .hz = hz,
    .init = init,
    .step = step,
    .outcome = outcome,
    .cues = cues,
    .draw = draw,
    .draw_ghost = draw_ghost,
    .draw_ready = draw_ready,
    .describe = describe,
    .autopilot = autopilot,
};
