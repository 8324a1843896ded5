/* Rocks and saucers: where they come from and what they do. */
#include "server/games/asteroids/asteroids.h"

#include <stdlib.h>

enum { FIRST_WAVE_ROCKS = 4, VERSUS_ROCKS = 2 };
enum { HUNTER_VEER_TICKS = 6, HUNTER_VEER = FIXED_TURN / 32 };
enum { PERCENT = 100, PERCENT_FASTER_A_LEVEL = 8 };
enum { LEAST_SPLIT_ANGLE = FIXED_TURN / 16, MOST_SPLIT_ANGLE = FIXED_TURN / 5 };
enum { SAUCER_WAIT = 18 * ASTEROIDS_HZ, SAUCER_WAIT_LESS_A_LEVEL = 20 };
enum { LEAST_SAUCER_WAIT = 3 * ASTEROIDS_HZ };
enum { SAUCER_VEER_TICKS = 40, SAUCER_RELOAD_TICKS = 32 };
enum { SAUCER_SHOT_SPEED = 5 * DOT / 4, SAUCER_SHOT_TICKS = 50 };
/* Between these scores, saucers go from all large to all small, and their aim from wild to true. */
enum { NOVICE_SCORE = 2000, EXPERT_SCORE = 30000, WILDEST_AIM = FIXED_TURN / 20 };

const FoeTraits asteroids_foes[FOE_KINDS] = {
    [ROCK_LARGE] = {8 * DOT, 20, 36},
    [ROCK_MEDIUM] = {5 * DOT, 50, 56},
    [ROCK_SMALL] = {5 * DOT / 2, 100, 80},
    [SAUCER_LARGE] = {5 * DOT, 200, DOT / 2},
    [SAUCER_SMALL] = {3 * DOT, 1000, 2 * DOT / 3},
    [ROCK_TNT] = {6 * DOT, 100, 30},
    [ROCK_HUNTER] = {5 * DOT, 250, 56},
};

static int difficulty(const AsteroidsState *game)
{
    return min_int(game->level, game->rules.hardest_level) - 1;
}

static Rock *add_rock(AsteroidsState *game, FoeKind kind, Point at, int angle)
{
    const FoeTraits *traits = &asteroids_foes[kind];
    int least = traits->speed * (PERCENT + PERCENT_FASTER_A_LEVEL * difficulty(game)) / PERCENT;
    int speed = rng_between(&game->rng, least, least * 7 / 4);
    Rock *rock = &game->rocks[game->rock_count++];
    rock->body = (Body){at, fixed_polar(speed, angle), traits->radius};
    rock->kind = (uint8_t)kind;
    rock->shape = (uint8_t)rng_next(&game->rng);
    return rock;
}

static void add_rock_apart(AsteroidsState *game, FoeKind kind)
{
    int angle = rng_below(&game->rng, FIXED_TURN);
    asteroids_place_apart(game, &add_rock(game, kind, (Point){0, 0}, angle)->body);
}

void asteroids_start_wave(AsteroidsState *game)
{
    int count = min_int(FIRST_WAVE_ROCKS + 2 * difficulty(game), MAX_WAVE_ROCKS);
    while (game->rock_count < (game->versus ? VERSUS_ROCKS : count))
        add_rock_apart(game, ROCK_LARGE);
    game->lull = 0;
}

bool asteroids_send_rock(AsteroidsState *game, FoeKind kind, int most)
{
    int count = 0;
    for (int i = 0; i < game->rock_count; i++)
        count += game->rocks[i].kind == kind;
    if (count < most)
        add_rock_apart(game, kind);
    return count < most;
}

/* A hunter turns slowly, so a ship can slip past it. */
static void steer_hunter(const AsteroidsState *game, Body *hunter)
{
    const Ship *prey = asteroids_nearest_ship(game, hunter->at);
    if (!prey)
        return;
    int wanted = fixed_angle(asteroids_offset(hunter->at, prey->body.at));
    int veer = fixed_shortest(wanted - fixed_angle(hunter->velocity), FIXED_TURN);
    hunter->velocity = fixed_rotate(hunter->velocity, clamp_int(veer, -HUNTER_VEER, HUNTER_VEER));
}

void asteroids_steer_hunters(AsteroidsState *game)
{
    if (game->tick % HUNTER_VEER_TICKS != 0)
        return;
    for (Rock *rock = game->rocks; rock < game->rocks + game->rock_count; rock++)
        if (rock->kind == ROCK_HUNTER)
            steer_hunter(game, &rock->body);
}

void asteroids_split_rock(AsteroidsState *game, Rock *rock)
{
    Rock parent = *rock;
    *rock = game->rocks[--game->rock_count];
    if (parent.kind != ROCK_LARGE && parent.kind != ROCK_MEDIUM)
        return;
    for (int side = -1; side <= 1; side += 2) {
        int veer = side * rng_between(&game->rng, LEAST_SPLIT_ANGLE, MOST_SPLIT_ANGLE);
        add_rock(game, parent.kind + 1, parent.body.at, fixed_angle(parent.body.velocity) + veer);
    }
}

void asteroids_dismiss_saucer(AsteroidsState *game)
{
    int wait =
        max_int(LEAST_SAUCER_WAIT, SAUCER_WAIT - SAUCER_WAIT_LESS_A_LEVEL * difficulty(game));
    game->saucer.present = false;
    game->saucer.wait = rng_between(&game->rng, wait * 2 / 3, wait);
}

/* 0 to PERCENT, by the best seat's score. */
static int expertise(const AsteroidsState *game)
{
    int best = NOVICE_SCORE;
    for (int seat = 0; seat < game->seats; seat++)
        best = clamp_int(game->ships[seat].score, best, EXPERT_SCORE);
    return (best - NOVICE_SCORE) * PERCENT / (EXPERT_SCORE - NOVICE_SCORE);
}

/* It holds off for a tick if it would arrive beside a ship or on a rock. */
static void send_saucer(AsteroidsState *game)
{
    FoeKind kind = rng_below(&game->rng, PERCENT) < expertise(game) ? SAUCER_SMALL : SAUCER_LARGE;
    const FoeTraits *traits = &asteroids_foes[kind];
    int way = rng_below(&game->rng, 2) ? 1 : -1;
    int y = rng_below(&game->rng, SPACE_HEIGHT);
    Point at = {wrap_int(way * traits->radius, SPACE_WIDTH), y};
    Body body = {at, {way * traits->speed, 0}, traits->radius};
    if (asteroids_crowds_a_ship(game, &body, 0) ||
        asteroids_danger(game, &body, SAUCER_VEER_TICKS) != NEVER)
        return;
    game->saucer.body = body;
    game->saucer.kind = (uint8_t)kind;
    game->saucer.age = 0;
    game->saucer.present = true;
    asteroids_tell(game, CUE_DANGER, NULL, SAY_SAUCER);
}

/* The small one aims at where a ship is, so a ship that keeps moving is safer. */
static int saucer_aim(AsteroidsState *game)
{
    Point from = game->saucer.body.at;
    const Ship *prey = asteroids_nearest_ship(game, from);
    if (game->saucer.kind == SAUCER_LARGE || !prey)
        return rng_below(&game->rng, FIXED_TURN);
    int error = 1 + WILDEST_AIM * (PERCENT - expertise(game)) / PERCENT;
    return fixed_angle(asteroids_offset(from, prey->body.at)) +
           rng_between(&game->rng, -error, error);
}

static void fly_saucer(AsteroidsState *game)
{
    Saucer *saucer = &game->saucer;
    Body *body = &saucer->body;
    int speed = abs(body->velocity.x);
    saucer->age++;
    if (saucer->age % SAUCER_VEER_TICKS == 0)
        body->velocity.y = rng_between(&game->rng, -1, 1) * speed / 2;
    if (saucer->age % SAUCER_RELOAD_TICKS == 0) {
        Point velocity = fixed_polar(SAUCER_SHOT_SPEED, saucer_aim(game));
        asteroids_launch(saucer->shots, SAUCER_SHOTS,
                         (Shot){{body->at, velocity, SHOT_RADIUS}, SAUCER_SHOT_TICKS});
    }
    if (saucer->age * speed >= SPACE_WIDTH - 2 * body->radius)
        asteroids_dismiss_saucer(game);
}

void asteroids_run_saucer(AsteroidsState *game)
{
    if (game->saucer.present)
        fly_saucer(game);
    else if (game->saucer.wait > 0)
        game->saucer.wait--;
    else if (game->rock_count > 0 && !game->versus)
        send_saucer(game);
}
