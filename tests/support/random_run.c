#include "tests/support/random_run.h"

#include "server/games/list.h"
#include "server/games/options.h"

#include <stdio.h>
#include <stdlib.h>

extern const Game template_game, template_game_2, nim_game;

enum { EVERY_OPTION = -1, NO_OPTION = -2 };

static Setup setup_with(const Game *game, cJSON *chosen, int seats, const char *seed)
{
    Setup setup = {.game = game, .seats = seats};
    snprintf(setup.seed, sizeof setup.seed, "%s", seed);
    Problem problem;
    if (!options_from_json(game, chosen, seats, &setup.options, &problem)) {
        fprintf(stderr, "%s refuses options that are in range: %s\n", game->id, problem.text);
        abort();
    }
    cJSON_Delete(chosen);
    setup.seats = max_int(seats, game_min_seats(game, &setup.options));
    return setup;
}

Setup random_run_setup(const Game *game, const char *options, int seats, const char *seed)
{
    return setup_with(game, options ? cJSON_Parse(options) : NULL, seats, seed);
}

static cJSON *extremes(const Game *game, int which, bool high)
{
    cJSON *chosen = cJSON_CreateObject();
    for (int i = 0; i < game_option_count(game); i++) {
        const GameOption *option = &game->options[i];
        if (which != EVERY_OPTION && which != i)
            continue;
        if (option->type == OPTION_BOOL)
            cJSON_AddBoolToObject(chosen, option->name, high);
        if (option->type == OPTION_INT)
            cJSON_AddNumberToObject(chosen, option->name, high ? option->max : option->min);
    }
    return chosen;
}

static void each_setup_of(const Game *game, int seats, void (*check)(const Setup *setup))
{
    for (int which = NO_OPTION; which < game_option_count(game); which++) {
        for (int high = 0; high <= 1; high++) {
            char seed[SEED_SIZE];
            snprintf(seed, sizeof seed, "%d %d %d", seats, which, high);
            Setup setup = setup_with(game, extremes(game, which, high), seats, seed);
            check(&setup);
        }
    }
}

static void each_setup_of_game(const Game *game, void (*check)(const Setup *setup))
{
    each_setup_of(game, 1, check);
    if (game->max_seats > 1)
        each_setup_of(game, game->max_seats, check);
}

void random_run_each_setup(void (*check)(const Setup *setup))
{
    for (int i = 0; i < games_count(); i++) {
        for (int rules = 1; rules <= games_at(i)->rules; rules++) {
            const Game *game = games_find_rules(games_at(i)->id, rules);
            if (!game) {
                fprintf(stderr, "list.c lacks rules %d of %s\n", rules, games_at(i)->id);
                abort();
            }
            each_setup_of_game(game, check);
        }
    }
    each_setup_of_game(&template_game, check);
    each_setup_of_game(&template_game_2, check);
    each_setup_of_game(&nim_game, check);
}

RandomRun random_run_start(const Setup *setup, uint64_t input_seed, int random_percent)
{
    RandomRun run = {.rng = {input_seed}, .random_percent = random_percent};
    timeline_init(&run.timeline, setup);
    playhead_init(&run.head, &run.timeline);
    for (int seat = 0; seat < setup->seats; seat++)
        run.notes[seat] = must_alloc(setup->game->pilot_size);
    return run;
}

/* Several keys at once in a real-time game, some of them staying down; one in a turn-based one. */
static SeatInput random_input(RandomRun *run, int seat)
{
    const Game *game = run->timeline.setup.game;
    SeatInput *input = &run->held[seat];
    input->tap_count = 0;
    int keys = timeline_hz(&run->timeline) ? rng_below(&run->rng, GAME_MAX_TAPS + 1) : 1;
    while (keys > 0) {
        int action = rng_below(&run->rng, game_action_count(game));
        ActionKind kind = game->actions[action].kind;
        if (kind == ACTION_HOLD)
            input->held ^= (uint8_t)(1 << action);
        if (kind == ACTION_TAP)
            input_tap(input, action);
        keys -= kind != ACTION_HINT;
    }
    return *input;
}

static SeatInput choose_input(RandomRun *run, int seat)
{
    const Game *game = run->timeline.setup.game;
    if (!game->autopilot || rng_below(&run->rng, 100) < run->random_percent)
        return random_input(run, seat);
    SeatInput input = {0};
    while (!game->autopilot(run->head.state, seat, run->notes[seat], &input))
        input = (SeatInput){0};
    return input;
}

/* A turn-based game gets one tap, from any seat: whether it is their turn is the game's to say. */
static bool try_move(RandomRun *run)
{
    int seats = run->timeline.setup.seats;
    SeatInput inputs[MAX_SEATS] = {0};
    if (timeline_hz(&run->timeline) == 0) {
        int seat = seats > 1 ? rng_below(&run->rng, seats) : 0;
        inputs[seat] = choose_input(run, seat);
        return inputs[seat].tap_count > 0 && timeline_record(&run->timeline, &run->head, inputs);
    }
    for (int seat = 0; seat < seats; seat++)
        inputs[seat] = choose_input(run, seat);
    return timeline_record(&run->timeline, &run->head, inputs);
}

bool random_run_step(RandomRun *run)
{
    if (timeline_outcome(&run->timeline, &run->head).status != GAME_PLAYING)
        return false;
    while (!try_move(run))
        continue;
    return true;
}

void random_run_end(RandomRun *run)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        free(run->notes[seat]);
    playhead_free(&run->head);
    timeline_free(&run->timeline);
}

bool random_run_read_int(const cJSON *object, const char *name, int *number)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsRaw(item) && parse_int(item->valuestring, 0, INT32_MAX, number);
}
