#include "client/link/catalog.h"

#include "client/link/spelling.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

enum { MAX_SHARERS = 1000000 };

const cJSON *catalog_list(const cJSON *object, const char *field)
{
    const cJSON *list = json_get(object, field);
    return cJSON_IsArray(list) ? list : NULL;
}

cJSON *catalog_copy_list(const cJSON *object, const char *field)
{
    const cJSON *list = catalog_list(object, field);
    return list ? cJSON_Duplicate(list, true) : cJSON_CreateArray();
}

bool catalog_lists(const cJSON *object, const char *field, const char *text)
{
    for (const cJSON *item = json_first(json_get(object, field)); item; item = item->next)
        if (cJSON_IsString(item) && strcmp(item->valuestring, text) == 0)
            return true;
    return false;
}

const cJSON *catalog_find(const cJSON *list, const char *field, const char *name)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, list)
        if (strcasecmp(json_text(entry, field, ""), name) == 0)
            return entry;
    return NULL;
}

int catalog_rules(const cJSON *game)
{
    return max_int(1, json_int(game, "rules", 1));
}

const cJSON *catalog_version(const cJSON *games, const char *id, int rules)
{
    const cJSON *newest = catalog_find(games, "id", id);
    const cJSON *earlier = catalog_list(newest, "earlier");
    const cJSON *version;
    cJSON_ArrayForEach (version, earlier)
        if (catalog_rules(version) == rules)
            return version;
    return catalog_rules(newest) == rules ? newest : NULL;
}

const cJSON *catalog_earlier(const cJSON *games, const cJSON *game)
{
    return catalog_version(games, json_text(game, "id", ""), catalog_rules(game) - 1);
}

void catalog_name_game(cJSON *request, const cJSON *game)
{
    json_add_text(request, "game", json_text(game, "id", ""));
    json_add_int(request, "rules", catalog_rules(game));
}

const char *catalog_title(const cJSON *game)
{
    return json_text(game, "title", json_text(game, "id", "?"));
}

/* Ends a complaint about `typed` with the near match, or else with all the choices. */
static bool complain(Problem *problem, const char *complaint, const cJSON *list, const char *field,
                     const char *typed)
{
    Spelling spelling = {.typed = typed};
    Buffer names = {0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, list) {
        spelling_consider(&spelling, json_text(entry, field, ""));
        buffer_printf(&names, "%s%s", names.size ? ", " : "", json_text(entry, field, ""));
    }
    if (spelling.nearest)
        problem_set(problem, "%s '%s'; did you mean '%s'?", complaint, typed, spelling.nearest);
    else if (names.size)
        problem_set(problem, "%s '%s'; choose from %s", complaint, typed, names.bytes);
    else
        problem_set(problem, "%s '%s', nor any other", complaint, typed);
    buffer_free(&names);
    return false;
}

const cJSON *catalog_choose_game(const cJSON *games, const char *id, int rules, Problem *problem)
{
    const cJSON *newest = catalog_find(games, "id", id);
    const cJSON *game = rules ? catalog_version(games, id, rules) : newest;
    if (!newest)
        complain(problem, "there is no game", games, "id", id);
    else if (!game)
        problem_set(problem, "%s has no rules %d on this server; its newest are %d", id, rules,
                    catalog_rules(newest));
    return game;
}

bool catalog_parse_truth(const char *word, bool *truth)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(word, words[i]) == 0) {
            *truth = i % 2;
            return true;
        }
    }
    return false;
}

static cJSON *convert_bool(const char *name, const char *value, Problem *problem)
{
    bool truth;
    if (catalog_parse_truth(value, &truth))
        return cJSON_CreateBool(truth);
    problem_set(problem, "%s must be true or false, not '%s'", name, value);
    return NULL;
}

static cJSON *convert(const cJSON *option, const char *value, Problem *problem)
{
    const char *name = json_text(option, "name", "");
    const char *type = json_text(option, "type", "");
    if (strcmp(type, "bool") == 0)
        return convert_bool(name, value, problem);
    if (strcmp(type, "int") != 0)
        return cJSON_CreateString(value);
    int low = json_int(option, "min", INT_MIN);
    int high = json_int(option, "max", INT_MAX);
    int number;
    if (parse_int(value, low, high, &number))
        return json_new_int(number);
    problem_set(problem, "%s must be a number from %d to %d, not '%s'", name, low, high, value);
    return NULL;
}

bool catalog_set_option(const cJSON *game, cJSON *options, const char *name, const char *value,
                        Problem *problem)
{
    const cJSON *known = catalog_list(game, "options");
    const cJSON *option = catalog_find(known, "name", name);
    if (!option)
        return complain(problem, "this game has no option", known, "name", name);
    cJSON *converted = convert(option, value, problem);
    if (!converted)
        return false;
    name = json_text(option, "name", name);
    cJSON_DeleteItemFromObjectCaseSensitive(options, name);
    cJSON_AddItemToObject(options, name, converted);
    return true;
}

void catalog_add_value(Buffer *out, const cJSON *value)
{
    if (cJSON_IsString(value))
        buffer_add_text(out, cJSON_GetStringValue(value));
    else if (cJSON_IsNumber(value) || cJSON_IsBool(value))
        json_print(out, value);
}

void catalog_add_list(Buffer *out, const cJSON *object, const char *field, const char *separator)
{
    for (const cJSON *item = json_first(json_get(object, field)); item; item = item->next) {
        catalog_add_value(out, item);
        buffer_add_text(out, item->next ? separator : "");
    }
}

bool catalog_low_score_wins(const cJSON *game)
{
    return strcmp(json_text(game, "best", ""), "low") == 0;
}

const cJSON *catalog_action(const cJSON *game, const char *key)
{
    const cJSON *actions = catalog_list(game, "actions");
    const cJSON *action;
    cJSON_ArrayForEach (action, actions)
        if (catalog_lists(action, "keys", key))
            return action;
    return NULL;
}

bool catalog_has_sticky_keys(const cJSON *game)
{
    const cJSON *actions = catalog_list(game, "actions");
    const cJSON *action;
    cJSON_ArrayForEach (action, actions)
        if (json_text(action, "sticky", NULL))
            return true;
    return false;
}

static int count_sharers(const cJSON *seat)
{
    return clamp_int(json_int(seat, "count", 0), 0, MAX_SHARERS);
}

const cJSON *catalog_cup(const cJSON *room)
{
    const cJSON *cup = json_get(room, "cup");
    return cJSON_IsObject(cup) ? cup : NULL;
}

int catalog_count_players(const cJSON *room)
{
    if (catalog_cup(room))
        return clamp_int(json_int(catalog_cup(room), "players", 0), 0, MAX_SHARERS);
    const cJSON *seats = catalog_list(room, "seats");
    const cJSON *seat;
    int count = 0;
    cJSON_ArrayForEach (seat, seats)
        count = min_int(count + count_sharers(seat), MAX_SHARERS);
    return count;
}

void catalog_add_names(Buffer *out, const cJSON *run)
{
    catalog_add_list(out, run, "names", ", ");
    if (!json_first(json_get(run, "names")))
        buffer_add_text(out, "autopilot");
}

void catalog_add_players(Buffer *out, const cJSON *room)
{
    if (json_true(room, "replay")) {
        catalog_add_names(out, room);
        return;
    }
    if (catalog_cup(room)) {
        buffer_printf(out, "cup of %d", catalog_count_players(room));
        return;
    }
    const char *nobody = cJSON_IsNull(json_get(room, "autopilot")) ? "free seat" : "autopilot";
    const cJSON *seats = catalog_list(room, "seats");
    const cJSON *seat;
    const char *comma = "";
    int free_seats = 0;
    cJSON_ArrayForEach (seat, seats) {
        const char *name = json_text(seat, "name", NULL);
        free_seats = name ? 0 : free_seats + 1;
        if (!name && seat->next && !json_text(seat->next, "name", NULL))
            continue;
        if (free_seats > 1)
            buffer_printf(out, "%s%d %ss", comma, free_seats, nobody);
        else
            buffer_printf(out, "%s%s", comma, name ? name : nobody);
        if (name && count_sharers(seat) > 1)
            buffer_printf(out, " +%d", count_sharers(seat) - 1);
        comma = ", ";
    }
}

void catalog_add_scores(Buffer *out, const cJSON *room)
{
    catalog_add_list(out, room, "scores", " : ");
}

void catalog_add_status(Buffer *out, const cJSON *room)
{
    const char *status = json_text(catalog_cup(room), "title", json_text(room, "status", "?"));
    buffer_add_text(out, json_true(room, "deserted") ? "waiting" : status);
    buffer_add_text(out, json_true(room, "locked") ? ",locked" : "");
}

bool catalog_is_demo(const cJSON *room)
{
    return json_true(room, "demo");
}
