/* Asteroids: break up the rocks, wave after wave, alone or with friends. */
#include "server/games/asteroids/asteroids.h"

enum { LEVEL };
enum { LULL_TICKS = 2 * ASTEROIDS_HZ, TURNING_AXIS = 1 };

static int hz(const GameOptions *options)
{
    (void)options;
    return ASTEROIDS_HZ;
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    AsteroidsState *game = state;
    game->rng.state = seed;
    game->seats = seats;
    game->level = options->values[LEVEL];
    for (int seat = 0; seat < seats; seat++)
        asteroids_start_ship(game, seat);
    asteroids_start_wave(game);
    asteroids_dismiss_saucer(game);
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
        move_shots(ship->shots, SHIP_SHOTS);
    }
    for (int i = 0; i < game->rock_count; i++)
        asteroids_drift(&game->rocks[i].body);
    if (game->saucer.present)
        asteroids_drift(&game->saucer.body);
    move_shots(game->saucer.shots, SAUCER_SHOTS);
}

static bool step(void *state, const SeatInput inputs[])
{
    AsteroidsState *game = state;
    game->tick++;
    game->cues.count = 0;
    for (int i = 0; i < MAX_BLASTS; i++)
        if (game->blasts[i].ticks > 0)
            game->blasts[i].ticks--;
    for (int seat = 0; seat < game->seats; seat++)
        asteroids_run_ship(game, seat, &inputs[seat]);
    asteroids_run_saucer(game);
    asteroids_collide(game);
    move_all(game);
    if (game->rock_count == 0 && !game->saucer.present && ++game->lull >= LULL_TICKS) {
        game->level++;
        asteroids_tell(game, CUE_LEVEL, NULL, SAY_WAVE);
        asteroids_start_wave(game);
    }
    return true;
}

/* The game goes on until the last wreck has drifted apart. */
static void outcome(const void *state, GameOutcome *outcome)
{
    const AsteroidsState *game = state;
    outcome->status = GAME_LOST;
    outcome->level = game->level;
    for (int seat = 0; seat < game->seats; seat++) {
        const Ship *ship = &game->ships[seat];
        outcome->scores[seat] = ship->score;
        outcome->lives += ship->lives;
        outcome->out[seat] = ship->lives == 0 && ship->phase != SHIP_WRECKED;
        if (!outcome->out[seat])
            outcome->status = GAME_PLAYING;
    }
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

static cJSON *describe_body(cJSON *list, const Body *body)
{
    cJSON *fields = json_append_object(list);
    json_add_int(fields, "x", body->at.x);
    json_add_int(fields, "y", body->at.y);
    json_add_int(fields, "vx", body->velocity.x);
    json_add_int(fields, "vy", body->velocity.y);
    json_add_int(fields, "radius", body->radius);
    return fields;
}

static void describe_shots(cJSON *list, const Shot shots[], int count)
{
    for (const Shot *shot = shots; shot < shots + count; shot++)
        if (shot->ticks > 0)
            cJSON_AddItemToArray(list, json_new_pair(shot->body.at.x, shot->body.at.y));
}

static void describe(const void *state, cJSON *fields)
{
    const AsteroidsState *game = state;
    json_add_int(fields, "width", SPACE_WIDTH);
    json_add_int(fields, "height", SPACE_HEIGHT);
    json_add_int(fields, "level", game->level);
    cJSON *ships = cJSON_AddArrayToObject(fields, "ships");
    cJSON *shots = cJSON_AddArrayToObject(fields, "shots");
    for (const Ship *ship = game->ships; ship < game->ships + game->seats; ship++) {
        cJSON *entry = describe_body(ships, &ship->body);
        json_add_int(entry, "angle", ship->angle);
        json_add_int(entry, "lives", ship->lives);
        cJSON_AddBoolToObject(entry, "flying", ship->phase == SHIP_FLYING);
        describe_shots(shots, ship->shots, SHIP_SHOTS);
    }
    cJSON *rocks = cJSON_AddArrayToObject(fields, "rocks");
    for (int i = 0; i < game->rock_count; i++)
        describe_body(rocks, &game->rocks[i].body);
    const Saucer *saucer = &game->saucer;
    cJSON_AddItemToObject(fields, "saucer",
                          saucer->present ? json_new_pair(saucer->body.at.x, saucer->body.at.y)
                                          : cJSON_CreateNull());
    describe_shots(cJSON_AddArrayToObject(fields, "saucer_shots"), saucer->shots, SAUCER_SHOTS);
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    const AsteroidsState *game = state;
    asteroids_pilot(game, &game->ships[seat], input);
    return true;
}

const Game asteroids_game = {
    .id = "asteroids",
    .title = "Asteroids",
    .help = "Turn, thrust and shoot the rocks to dust, and watch out for saucers. "
            "Hyperspace is a way out, but not a safe one.",
    .rules = 1,
    .max_seats = ASTEROIDS_SEATS,
    .cooperative = true,
    .options = {[LEVEL] = {"level", OPTION_INT, 1, 1, 99, "the wave to start on"}},
    .actions =
        {
            [TURN_LEFT] = {"left",
                           {"left", "a", "h"},
                           ACTION_HOLD,
                           TURNING_AXIS,
                           STICKY_GO,
                           .nudge = 2,
                           .coast = 4},
            [TURN_RIGHT] = {"right",
                            {"right", "d", "l"},
                            ACTION_HOLD,
                            TURNING_AXIS,
                            STICKY_GO,
                            .nudge = 2,
                            .coast = 4},
            [THRUST] = {"thrust", {"up", "w", "k"}, ACTION_HOLD, .step = 6, .nudge = 4, .coast = 8},
            [HYPERSPACE] = {"hyperspace", {"down", "s", "j"}, .kind = ACTION_TAP},
            [FIRE] =
                {"fire", {"space"}, ACTION_HOLD, .sticky = STICKY_SWITCH, .nudge = 3, .coast = 30},
        },
    .phrases =
        {
            [SAY_ROCK] = "a rock got {seat}",
            [SAY_RAMMED] = "{seat} rammed the saucer",
            [SAY_SHOT_DOWN] = "the saucer got {seat}",
            [SAY_BAD_JUMP] = "{seat} broke up in hyperspace",
            [SAY_JUMP] = "{seat} jumped into hyperspace",
            [SAY_SAUCER] = "here comes a saucer",
            [SAY_SAUCER_DOWN] = "{seat} brought down the saucer",
            [SAY_EXTRA_SHIP] = "{seat} earned an extra ship",
            [SAY_WAVE] = "here comes wave {level}",
        },
    .voice = {WAVE_SAWTOOTH, .pitch = 147, .note_ms = 170, .slide = -12, .noise = 80,
              .minor = true},
    .state_size = sizeof(AsteroidsState),
    .hz = hz,
    .init = init,
    .step = step,
    .outcome = outcome,
    .cues = cues,
    .draw = draw,
    .draw_ghost = draw_ghost,
    .describe = describe,
    .autopilot = autopilot,
};
