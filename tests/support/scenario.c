#include "tests/support/scenario.h"

#include "common/utf8.h"
#include "server/games/options.h"

#include <stdlib.h>
#include <string.h>

static void replace_all(char *text, char from, char to)
{
    for (char *at = strchr(text, from); at; at = strchr(at, from))
        *at = to;
}

static bool settle(const Game *game, int seats, const char *json, GameOptions *options,
                   Problem *problem)
{
    char *text = must_strdup(json);
    replace_all(text, '\'', '"');
    cJSON *given = cJSON_Parse(text);
    free(text);
    assert_non_null(given);
    bool settled = options_from_json(game, given, seats, options, problem);
    cJSON_Delete(given);
    return settled;
}

Scenario scenario_start(const Game *game, int seats, uint64_t seed, const char *options)
{
    Scenario scenario = {.game = game};
    Problem problem;
    if (!settle(game, seats, options, &scenario.options, &problem))
        fail_msg("%s", problem.text);
    scenario.state = must_alloc(game->state_size);
    game->init(scenario.state, &scenario.options, seed, seats);
    return scenario;
}

void scenario_end(Scenario *scenario)
{
    free(scenario->state);
    canvas_free(&scenario->canvas);
    buffer_free(&scenario->text);
}

Problem scenario_refusal(const Game *game, int seats, const char *options)
{
    Problem problem = {""};
    return settle(game, seats, options, &(GameOptions){0}, &problem) ? (Problem){""} : problem;
}

/* The action of the first key in `*keys`, which then moves past it. */
static int next_action(const Game *game, const char **keys)
{
    const char *key = *keys;
    size_t length = strcspn(key, " ");
    *keys += length + strspn(key + length, " ");
    for (int action = 0; action < GAME_MAX_ACTIONS; action++) {
        const char *const *names = game->actions[action].keys;
        for (int i = 0; i < GAME_MAX_KEYS && names[i]; i++)
            if (strlen(names[i]) == length && strncmp(names[i], key, length) == 0)
                return action;
    }
    fail_msg("%s has no key %.*s", game->id, (int)length, key);
    return 0;
}

void scenario_tap(Scenario *scenario, int seat, const char *keys)
{
    while (*keys)
        input_tap(&scenario->inputs[seat], next_action(scenario->game, &keys));
}

void scenario_hold(Scenario *scenario, int seat, const char *keys)
{
    scenario->inputs[seat].held = 0;
    while (*keys)
        input_hold(&scenario->inputs[seat], next_action(scenario->game, &keys));
}

int scenario_step(Scenario *scenario, int ticks)
{
    int taken = 0;
    for (; ticks > 0 && scenario_outcome(scenario).status == GAME_PLAYING; ticks--) {
        taken += scenario->game->step(scenario->state, scenario->inputs);
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
            scenario->inputs[seat].tap_count = 0;
    }
    return taken;
}

int scenario_play(Scenario *scenario, const char *keys)
{
    int taken = 0;
    while (*keys) {
        input_tap(&scenario->inputs[0], next_action(scenario->game, &keys));
        taken += scenario_step(scenario, 1);
    }
    return taken;
}

GameOutcome scenario_outcome(const Scenario *scenario)
{
    GameOutcome outcome = {.status = GAME_PLAYING, .winner = GAME_NO_WINNER};
    scenario->game->outcome(scenario->state, &outcome);
    return outcome;
}

bool scenario_has_cue(const Scenario *scenario, CueKind kind, int phrase)
{
    const Cues *cues = scenario->game->cues(scenario->state);
    for (const Cue *cue = cues->list; cue < cues->list + cues->count; cue++)
        if (cue->kind == kind && (cue->phrase == phrase || phrase == ANY_PHRASE))
            return true;
    return false;
}

static const cJSON *follow_path(const cJSON *item, const char *path)
{
    char *names = must_strdup(path);
    char *rest;
    for (char *name = strtok_r(names, ".", &rest); name; name = strtok_r(NULL, ".", &rest)) {
        int index;
        item = parse_int(name, 0, INT16_MAX, &index) ? cJSON_GetArrayItem(item, index)
                                                     : json_get(item, name);
    }
    free(names);
    if (!item)
        fail_msg("the state has no %s", path);
    return item;
}

const char *scenario_field(Scenario *scenario, const char *path)
{
    cJSON *fields = cJSON_CreateObject();
    scenario->game->describe(scenario->state, fields);
    buffer_truncate(&scenario->text, 0);
    json_print(&scenario->text, follow_path(fields, path));
    cJSON_Delete(fields);
    replace_all(scenario->text.bytes, '"', '\'');
    return scenario->text.bytes;
}

const char *scenario_screen(Scenario *scenario)
{
    Canvas *canvas = &scenario->canvas;
    scenario->game->draw(scenario->state, canvas);
    assert_int_equal(canvas->strays, 0);
    buffer_truncate(&scenario->text, 0);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint32_t glyph = canvas_get(canvas, x, y).glyph;
            assert_int_equal(utf8_code_columns(glyph), 1);
            utf8_add(&scenario->text, glyph);
        }
        utf8_add(&scenario->text, '\n');
    }
    return scenario->text.bytes;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text);
}
