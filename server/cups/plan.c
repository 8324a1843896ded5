#include "server/cups/plan.h"

#include "server/games/list.h"

enum { USUAL_SECONDS = 90 };

static const cJSON *given(const cJSON *fields, const char *name)
{
    const cJSON *field = json_get(fields, name);
    return cJSON_IsNull(field) ? NULL : field;
}

static bool read_games(CupPlan *plan, const cJSON *ids, ErrorCode *code, Problem *problem)
{
    for (int i = 0; !ids && i < games_count(); i++)
        if (games_at(i)->min_seats <= 1)
            plan->games[plan->rounds++] = games_at(i);
    if (ids && (!json_first(ids) || cJSON_GetArraySize(ids) > MAX_CUP_ROUNDS))
        return problem_set(problem, "a cup's 'games' must be a list of 1 to %d games",
                           MAX_CUP_ROUNDS);
    for (const cJSON *id = json_first(ids); id; id = id->next) {
        if (!cJSON_IsString(id))
            return problem_set(problem, "each of a cup's 'games' must be a game's id");
        const Game *game = games_find(id->valuestring);
        if (!game) {
            *code = ERROR_NOT_FOUND;
            return games_explain_unknown(id->valuestring, problem);
        }
        if (game->min_seats > 1)
            return problem_set(problem, "%s can't be played alone, as a cup's rounds are",
                               game->id);
        plan->games[plan->rounds++] = game;
    }
    return true;
}

bool plan_from_json(CupPlan *plan, const cJSON *fields, ErrorCode *code, Problem *problem)
{
    int64_t seconds = USUAL_SECONDS;
    const cJSON *final = given(fields, "final");
    *code = ERROR_BAD_REQUEST;
    if (!cJSON_IsObject(fields))
        return problem_set(problem, "'cup' must be an object, such as {}");
    if (given(fields, "seconds") &&
        !json_to_int(given(fields, "seconds"), MIN_CUP_SECONDS, MAX_CUP_SECONDS, &seconds))
        return problem_set(problem, "a cup's 'seconds' must be a whole number from %d to %d",
                           MIN_CUP_SECONDS, MAX_CUP_SECONDS);
    if (final && !cJSON_IsBool(final))
        return problem_set(problem, "a cup's 'final' must be true or false");
    *plan = (CupPlan){.seconds = (int)seconds, .final = !cJSON_IsFalse(final)};
    return read_games(plan, given(fields, "games"), code, problem);
}

void plan_to_json(const CupPlan *plan, cJSON *fields)
{
    cJSON *games = cJSON_AddArrayToObject(fields, "games");
    for (int i = 0; i < plan->rounds; i++)
        cJSON_AddItemToArray(games, cJSON_CreateString(plan->games[i]->id));
    json_add_int(fields, "seconds", plan->seconds);
    cJSON_AddBoolToObject(fields, "final", plan->final);
}

const Game *plan_final_game(const CupPlan *plan)
{
    for (int i = 0; i < plan->rounds + games_count(); i++) {
        const Game *game = i < plan->rounds ? plan->games[i] : games_at(i - plan->rounds);
        if (game->max_seats > 1 && game->min_seats <= 2 && !game->cooperative)
            return game;
    }
    return plan->games[0];
}
