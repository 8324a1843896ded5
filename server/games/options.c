#include "server/games/options.h"

#include <stdio.h>
#include <string.h>

int game_option_count(const Game *game)
{
    int count = 0;
    while (count < GAME_MAX_OPTIONS && game->options[count].name)
        count++;
    return count;
}

int game_action_count(const Game *game)
{
    int count = 0;
    while (count < GAME_MAX_ACTIONS && game->actions[count].label)
        count++;
    return count;
}

static int key_count(const GameAction *action)
{
    int count = 0;
    while (count < GAME_MAX_KEYS && action->keys[count])
        count++;
    return count;
}

int game_find_action(const Game *game, const char *key)
{
    for (int action = 0; action < game_action_count(game); action++)
        for (int i = 0; i < key_count(&game->actions[action]); i++)
            if (strcmp(game->actions[action].keys[i], key) == 0)
                return action;
    return NO_ACTION;
}

static cJSON *value_to_json(const GameOption *option, int value, const char *text)
{
    if (option->type == OPTION_TEXT)
        return cJSON_CreateString(text);
    return option->type == OPTION_BOOL ? cJSON_CreateBool(value) : json_new_int(value);
}

static void describe_option(const GameOption *option, cJSON *fields)
{
    static const char *const types[] = {"int", "bool", "text"};
    bool ranged = option->type == OPTION_INT;
    json_add_text(fields, "name", option->name);
    json_add_text(fields, "type", types[option->type]);
    cJSON_AddItemToObject(fields, "default", value_to_json(option, option->fallback, ""));
    cJSON_AddItemToObject(fields, "min", ranged ? json_new_int(option->min) : cJSON_CreateNull());
    cJSON_AddItemToObject(fields, "max", ranged ? json_new_int(option->max) : cJSON_CreateNull());
    json_add_text(fields, "help", option->help);
}

static void describe_action(const GameAction *action, cJSON *fields)
{
    json_add_text(fields, "label", action->label);
    cJSON_AddItemToObject(fields, "keys", cJSON_CreateStringArray(action->keys, key_count(action)));
    cJSON_AddBoolToObject(fields, "hold", action->kind == ACTION_HOLD);
    if (action->kind == ACTION_HINT)
        cJSON_AddTrueToObject(fields, "hint");
    static const char *const stickies[] = {"step", "go", "switch"};
    if (action->kind == ACTION_HOLD)
        json_add_text(fields, "sticky", stickies[action->sticky]);
}

static void describe_voice(const Game *game, cJSON *fields)
{
    static const char *const waves[] = {"sine", "triangle", "square", "sawtooth"};
    static const GameVoice usual = {WAVE_TRIANGLE, .pitch = 440, .note_ms = 150, .noise = 20};
    const GameVoice *voice = game->voice.pitch ? &game->voice : &usual;
    json_add_text(fields, "wave", waves[voice->wave]);
    json_add_int(fields, "pitch", voice->pitch);
    json_add_int(fields, "note_ms", voice->note_ms ? voice->note_ms : usual.note_ms);
    json_add_int(fields, "slide", voice->slide);
    json_add_int(fields, "noise", voice->noise);
    cJSON_AddBoolToObject(fields, "minor", voice->minor);
}

cJSON *game_to_json(const Game *game)
{
    cJSON *fields = cJSON_CreateObject();
    json_add_text(fields, "id", game->id);
    json_add_int(fields, "rules", game->rules);
    json_add_text(fields, "title", game->title);
    json_add_text(fields, "help", game->help);
    json_add_int(fields, "seats", game->max_seats);
    json_add_int(fields, "min_seats", max_int(1, game->min_seats));
    json_add_text(fields, "best", game->low_score_wins ? "low" : "high");
    cJSON_AddBoolToObject(fields, "cooperative", game->cooperative);
    cJSON_AddBoolToObject(fields, "seats_come_back", game->seats_come_back);
    cJSON_AddBoolToObject(fields, "click", game->click != NULL);
    cJSON_AddBoolToObject(fields, "par", game_has_par(game));
    describe_voice(game, cJSON_AddObjectToObject(fields, "voice"));
    cJSON *options = cJSON_AddArrayToObject(fields, "options");
    for (int i = 0; i < game_option_count(game); i++)
        describe_option(&game->options[i], json_append_object(options));
    cJSON *actions = cJSON_AddArrayToObject(fields, "actions");
    for (int i = 0; i < game_action_count(game); i++)
        describe_action(&game->actions[i], json_append_object(actions));
    return fields;
}

static bool read_value(const GameOption *option, const cJSON *item, int *value, char *text,
                       Problem *problem)
{
    if (option->type == OPTION_BOOL) {
        *value = cJSON_IsTrue(item);
        return cJSON_IsBool(item) ||
               problem_set(problem, "option '%s' must be true or false", option->name);
    }
    if (option->type == OPTION_TEXT) {
        if (!cJSON_IsString(item) || strlen(item->valuestring) >= GAME_TEXT_SIZE)
            return problem_set(problem, "option '%s' must be text of at most %d bytes",
                               option->name, GAME_TEXT_SIZE - 1);
        snprintf(text, GAME_TEXT_SIZE, "%s", item->valuestring);
        return true;
    }
    int64_t number;
    if (!json_to_int(item, option->min, option->max, &number))
        return problem_set(problem, "option '%s' must be a whole number from %d to %d",
                           option->name, option->min, option->max);
    *value = (int)number;
    return true;
}

static bool refuse_unknown(const Game *game, const char *name, Problem *problem)
{
    Buffer known = {0};
    for (int i = 0; i < game_option_count(game); i++)
        buffer_printf(&known, "%s%s", i ? ", " : "", game->options[i].name);
    problem_set(problem, "%s has no option '%.40s'; it has %s", game->id, name,
                known.size ? known.bytes : "none");
    buffer_free(&known);
    return false;
}

static bool read_option(const Game *game, const cJSON *item, GameOptions *options, Problem *problem)
{
    for (int i = 0; i < game_option_count(game); i++) {
        if (strcmp(game->options[i].name, item->string) == 0) {
            options->given[i] = true;
            return read_value(&game->options[i], item, &options->values[i], options->text, problem);
        }
    }
    return refuse_unknown(game, item->string, problem);
}

bool options_from_json(const Game *game, const cJSON *chosen, int seats, GameOptions *options,
                       Problem *problem)
{
    *options = (GameOptions){0};
    if (chosen && !cJSON_IsObject(chosen))
        return problem_set(problem, "'options' must be an object");
    for (int i = 0; i < game_option_count(game); i++)
        options->values[i] = game->options[i].fallback;
    const cJSON *item;
    cJSON_ArrayForEach (item, chosen)
        if (!read_option(game, item, options, problem))
            return false;
    return !game->settle || game->settle(options, seats, problem);
}

cJSON *options_to_json(const Game *game, const GameOptions *options)
{
    cJSON *fields = cJSON_CreateObject();
    for (int i = 0; i < game_option_count(game); i++)
        cJSON_AddItemToObject(fields, game->options[i].name,
                              value_to_json(&game->options[i], options->values[i], options->text));
    return fields;
}

bool options_are_default(const Game *game, const GameOptions *options)
{
    for (int i = 0; i < game_option_count(game); i++)
        if (options->values[i] != game->options[i].fallback)
            return false;
    return options->text[0] == '\0';
}
