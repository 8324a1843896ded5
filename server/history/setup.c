#include "server/history/setup.h"

#include "proto/validate.h"
#include "server/games/list.h"
#include "server/games/options.h"

#include <stdio.h>
#include <string.h>

enum { SEED_CHARACTERS = 10 };

bool setup_equal(const Setup *a, const Setup *b)
{
    return a->game == b->game && a->seats == b->seats && strcmp(a->seed, b->seed) == 0 &&
           memcmp(a->options.values, b->options.values, sizeof a->options.values) == 0 &&
           strcmp(a->options.text, b->options.text) == 0;
}

void setup_random_seed(Setup *setup, Secrets *secrets)
{
    secret_text(secrets, setup->seed, SEED_CHARACTERS + 1);
}

void setup_to_json(const Setup *setup, cJSON *fields)
{
    json_add_text(fields, "game", setup->game->id);
    json_add_int(fields, "rules", setup->game->rules);
    json_add_text(fields, "seed", setup->seed);
    cJSON_AddItemToObject(fields, "options", options_to_json(setup->game, &setup->options));
    json_add_int(fields, "seats", setup->seats);
}

bool setup_from_json(Setup *setup, const cJSON *fields, Problem *problem)
{
    const char *id = json_text(fields, "game", "");
    const char *seed = json_text(fields, "seed", "");
    int rules = json_int(fields, "rules", 0);
    const Game *newest = games_find(id);
    const Game *game = games_find_rules(id, rules);
    *setup = (Setup){.game = game, .seats = json_int(fields, "seats", 0)};
    if (!newest)
        return problem_set(problem, "there is no game '%.40s' here; a newer version may have it",
                           id);
    if (!game)
        return problem_set(problem, "rules %d of %s are %s", rules, newest->id,
                           rules > newest->rules ? "from a newer version of arcade" : "unknown");
    if (setup->seats < 1 || setup->seats > game->max_seats)
        return problem_set(problem, "'seats' must be from 1 to %d", game->max_seats);
    snprintf(setup->seed, sizeof setup->seed, "%s", seed);
    return validate_seed(seed, problem) &&
           options_from_json(game, json_get(fields, "options"), setup->seats, &setup->options,
                             problem) &&
           setup_check_seats(setup, problem);
}

bool setup_check_seats(const Setup *setup, Problem *problem)
{
    const Game *game = setup->game;
    int least = game_min_seats(game, &setup->options);
    return setup->seats >= least ||
           problem_set(problem, "%s needs at least %d seats; the autopilot plays any that are free",
                       game_is_made_a_contest(game, &setup->options) ? game->contest_option
                                                                     : game->id,
                       least);
}
