/* Plays a Game directly, with no room or clock, for tests of its rules.
 *
 * JSON in these calls may use ' for ", to spare the backslashes. */
#pragma once

#include "server/games/game.h"
#include "tests/support/unit.h"

typedef struct {
    const Game *game;
    GameOptions options;
    void *state;
    SeatInput inputs[GAME_MAX_SEATS]; /* for the next tick */
    Canvas canvas;                    /* as last drawn */
    Buffer text;                      /* the last string returned, good until the next call */
} Scenario;

/* `options` is a JSON object. Release the result with scenario_end. */
Scenario scenario_start(const Game *game, int seats, uint64_t seed, const char *options);
void scenario_end(Scenario *scenario);
/* Why the game refuses these options; "" if it doesn't. */
Problem scenario_refusal(const Game *game, int seats, const char *options);

/* `keys` are key names parted by spaces. Taps last for the next tick; a hold replaces the seat's
 * last one, and lasts. */
void scenario_tap(Scenario *scenario, int seat, const char *keys);
void scenario_hold(Scenario *scenario, int seat, const char *keys);
/* Stops early when the game ends. Returns how many ticks the game took. */
int scenario_step(Scenario *scenario, int ticks);
/* A tick for each of seat 0's keys. Returns how many the game took. */
int scenario_play(Scenario *scenario, const char *keys);

GameOutcome scenario_outcome(const Scenario *scenario);
/* Whether the last tick gave such a cue. */
enum { ANY_PHRASE = -1 };
bool scenario_has_cue(const Scenario *scenario, CueKind kind, int phrase);
/* The described state at a path such as "snakes.0.body", as JSON with ' for ". */
const char *scenario_field(Scenario *scenario, const char *path);
/* Draws on `canvas`, and fails the test if anything falls off it. Returns its lines of text. */
const char *scenario_screen(Scenario *scenario);

#define assert_field(scenario, path, json) assert_string_equal(scenario_field(scenario, path), json)
#define assert_shows(scenario, text) assert_contains(scenario_screen(scenario), text)
void assert_contains(const char *text, const char *part);
