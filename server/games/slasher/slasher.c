/* Slasher: steer by dropping mirrors, and catch the snitch. */
#include "server/games/slasher/slasher.h"

#include <string.h>

enum { WIDTH, HEIGHT, SPEED, CLASSIC };
enum { START_ROW = 2, CLASSIC_COLUMN = 40, CLASSIC_SEAT_GAP = 2, SNITCH_GAP = 3 };
enum { QUICK_PRIZE = 925, NEAR_MISS_CELLS = 3 };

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

/* Never to where it already is, nor beside a hero. That rules out at most 53 cells of 100. */
static void move_snitch(SlasherState *game)
{
    Point old = game->snitch;
    while (point_equal(game->snitch, old) || slasher_clearance(game, game->snitch) < SNITCH_GAP)
        game->snitch = slasher_random_cell(game);
    game->snitch_ticks = slasher_snitch_stay(game);
}

/* Each seat has a row of its own, and a long run before the first wall. */
static Mover starting_place(const SlasherState *game, int seat)
{
    if (game->classic) {
        int x = min_int(CLASSIC_COLUMN, game->width - 1) - CLASSIC_SEAT_GAP * seat;
        return mover_at((Point){x, START_ROW}, HEADING_DOWN);
    }
    int y = (2 * seat + 1) * game->height / (2 * game->seats);
    int margin = game->width / 8;
    if (seat % 2 == 0)
        return mover_at((Point){margin, y}, HEADING_RIGHT);
    return mover_at((Point){game->width - 1 - margin, y}, HEADING_LEFT);
}

static void init(void *state, const GameOptions *options, uint64_t seed, int seats)
{
    SlasherState *game = state;
    game->rng.state = seed;
    game->seats = (uint8_t)seats;
    game->width = (uint8_t)options->values[WIDTH];
    game->height = (uint8_t)options->values[HEIGHT];
    game->speed = (uint8_t)options->values[SPEED];
    game->classic = options->values[CLASSIC] != 0;
    for (int seat = 0; seat < seats; seat++) {
        Hero *hero = &game->heroes[seat];
        hero->lives = SLASHER_LIVES;
        hero->at = starting_place(game, seat);
        for (int i = 0; i < SLASHER_TRAIL; i++)
            hero->trail[i] = hero->at;
    }
    move_snitch(game);
}

static void run_timers(Hero *hero)
{
    uint8_t *timers[] = {&hero->shield, &hero->caught.ticks, &hero->hurt.ticks};
    for (int i = 0; i < COUNT_OF(timers); i++)
        if (*timers[i] > 0)
            --*timers[i];
}

static void drop_mirror(SlasherState *game, Hero *hero, const SeatInput *input)
{
    for (int i = 0; i < input->tap_count && hero->key_count < SLASHER_MAX_KEYS; i++)
        if (input->taps[i] < MIRROR_NONE)
            hero->keys[hero->key_count++] = input->taps[i];
    if (hero->key_count == 0)
        return;
    slasher_put_mirror(game, mover_cell(slasher_target(game, hero->at)), hero->keys[0]);
    cues_add(&game->cues, CUE_SHOT, slasher_seat(game, hero));
    hero->key_count--;
    memmove(hero->keys, hero->keys + 1, hero->key_count);
}

/* Returns whether it caught the snitch. */
static bool move_hero(const SlasherState *game, Hero *hero)
{
    memmove(hero->trail + 1, hero->trail, (SLASHER_TRAIL - 1) * sizeof(Mover));
    hero->trail[0] = hero->at;
    hero->at = slasher_advance(game, hero->at);
    if (!point_equal(mover_cell(hero->at), game->snitch))
        return false;
    hero->last_points = (uint16_t)slasher_prize(game);
    hero->score = min_int(hero->score + hero->last_points, SLASHER_MAX_SCORE);
    hero->caught = (Burst){hero->at.x, hero->at.y, game->speed};
    return true;
}

static void tell_catch(SlasherState *game, int seat)
{
    cues_tell(&game->cues, CUE_SCORE, seat, CUE_NOBODY, SAY_CATCH);
    for (int rival = 0; rival < game->seats; rival++) {
        int distance = slasher_distance(mover_cell(game->heroes[rival].at), game->snitch);
        if (game->heroes[rival].lives > 0 && distance > 0 && distance <= NEAR_MISS_CELLS)
            cues_tell(&game->cues, CUE_SCORE, seat, rival, SAY_STOLEN);
    }
    if (game->heroes[seat].last_points >= QUICK_PRIZE)
        cues_tell(&game->cues, CUE_BONUS, seat, CUE_NOBODY, SAY_QUICK);
}

static void follow_catch(SlasherState *game)
{
    for (int seat = 0; seat < game->seats; seat++)
        if (game->heroes[seat].caught.ticks == game->speed)
            tell_catch(game, seat);
    int level = slasher_level(game);
    game->catches++;
    if (slasher_level(game) > level)
        cues_add(&game->cues, CUE_LEVEL, CUE_NOBODY);
    if (game->classic)
        return;
    move_snitch(game);
    slasher_add_pursuer(game);
}

/* Every mirror lands before anyone moves, and heroes that reach the snitch together all score. */
static bool step(void *state, const SeatInput inputs[])
{
    SlasherState *game = state;
    game->tick++;
    game->cues.count = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        run_timers(&game->heroes[seat]);
        if (game->heroes[seat].lives > 0)
            drop_mirror(game, &game->heroes[seat], &inputs[seat]);
    }
    bool caught = false;
    for (int seat = 0; seat < game->seats; seat++)
        if (game->heroes[seat].lives > 0 && move_hero(game, &game->heroes[seat]))
            caught = true;
    slasher_move_pursuers(game);
    if (caught)
        follow_catch(game);
    else if (--game->snitch_ticks == 0)
        move_snitch(game);
    return true;
}

/* The seat with the best score, unless that is shared. */
static int leader(const SlasherState *game)
{
    int best_seat = GAME_NO_WINNER;
    int best_score = -1;
    for (int seat = 0; seat < game->seats; seat++) {
        int score = game->heroes[seat].score;
        if (score >= best_score)
            best_seat = score > best_score ? seat : GAME_NO_WINNER;
        best_score = max_int(best_score, score);
    }
    return best_seat;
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
    if (!won && outcome->lives > 0)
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
    (void)state;
    slasher_draw_banner(canvas);
}

static cJSON *describe_mover(cJSON *list, Mover mover)
{
    cJSON *fields = json_append_object(list);
    json_add_int(fields, "x", mover.x);
    json_add_int(fields, "y", mover.y);
    json_add_text(fields, "heading", heading_name(mover.heading));
    return fields;
}

static void describe_mirrors(const SlasherState *game, cJSON *list)
{
    Point cells[SLASHER_MAX_CELLS];
    int count = slasher_list_mirrors(game, cells);
    for (int i = 0; i < count; i++) {
        Point cell = cells[i];
        cJSON *mirror = cJSON_CreateArray();
        cJSON_AddItemToArray(mirror, json_new_int(cell.x));
        cJSON_AddItemToArray(mirror, json_new_int(cell.y));
        const char *shape = slasher_mirror(game, cell) == MIRROR_BACK ? "\\" : "/";
        cJSON_AddItemToArray(mirror, cJSON_CreateString(shape));
        cJSON_AddItemToArray(list, mirror);
    }
}

static void describe(const void *state, cJSON *fields)
{
    const SlasherState *game = state;
    json_add_int(fields, "width", game->width);
    json_add_int(fields, "height", game->height);
    json_add_int(fields, "level", slasher_level(game));
    json_add_int(fields, "catches", game->catches);
    cJSON *heroes = cJSON_AddArrayToObject(fields, "heroes");
    for (const Hero *hero = game->heroes; hero < game->heroes + game->seats; hero++) {
        cJSON *described = describe_mover(heroes, hero->at);
        json_add_int(described, "lives", hero->lives);
        json_add_int(described, "shield", hero->shield);
    }
    cJSON_AddItemToObject(fields, "snitch", json_new_pair(game->snitch.x, game->snitch.y));
    json_add_int(fields, "snitch_ticks", game->snitch_ticks);
    describe_mirrors(game, cJSON_AddArrayToObject(fields, "mirrors"));
    cJSON *enemies = cJSON_AddArrayToObject(fields, "enemies");
    for (int i = 0; i < game->pursuer_count; i++) {
        const Pursuer *pursuer = &game->pursuers[i];
        json_add_int(describe_mover(enemies, pursuer->at), "warning", pursuer->warning);
    }
}

static bool autopilot(const void *state, int seat, void *notes, SeatInput *input)
{
    (void)notes;
    Mirror mirror = slasher_choose_mirror(state, seat);
    if (mirror != MIRROR_NONE)
        input_tap(input, mirror);
    return true;
}

const Game slasher_game = {
    .id = "slasher",
    .title = "Slasher",
    .help = "You never stop: steer by dropping mirrors in your way. Catch the golden snitch, "
            "the sooner the better. Each catch adds a pursuer.",
    .rules = 1,
    .max_seats = SLASHER_SEATS,
    .options =
        {
            [WIDTH] = {"width", OPTION_INT, 38, 10, SLASHER_MAX_WIDTH, "cells across"},
            [HEIGHT] = {"height", OPTION_INT, 18, 10, SLASHER_MAX_HEIGHT, "cells down"},
            [SPEED] = {"speed", OPTION_INT, 12, 1, 60, "cells a second"},
            [CLASSIC] = {"classic", OPTION_BOOL, false, 0, 1,
                         "a big fast arena with no pursuers: one catch wins"},
        },
    .actions =
        {
            [MIRROR_BACK] = {.label = "mirror \\", .keys = {"left", "a", "h", "\\"}},
            [MIRROR_FORWARD] = {.label = "mirror /", .keys = {"right", "d", "l", "/"}},
        },
    .phrases =
        {
            [SAY_CATCH] = "{seat} caught the snitch",
            [SAY_STOLEN] = "{seat} beat {by} to the snitch",
            [SAY_QUICK] = "{seat} caught the snitch in a flash",
            [SAY_HUNTED] = "a pursuer is after {seat}, who has one life left",
            [SAY_HURT] = "a pursuer got {seat}",
            [SAY_LAST_LIFE] = "{seat} is down to the last life",
        },
    .voice = {WAVE_SINE, .pitch = 587, .note_ms = 320, .minor = true},
    .state_size = sizeof(SlasherState),
    .settle = settle,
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
