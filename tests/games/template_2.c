/* A second version of the template's rules, in which a coin is worth ten points. */
#define template_game template_game_1 /* the copy that comes with the functions reused here */
#include "tests/games/template.c"     // NOLINT(bugprone-suspicious-include)

enum { COIN_POINTS = 10 };

static void outcome_2(const void *state, GameOutcome *result)
{
    outcome(state, result);
    result->scores[0] *= COIN_POINTS;
}

const Game template_game_2 = {
    .id = "template",
    .title = "Coin Walk",
    .help = "Collect three coins within a minute, for ten points each.",
    .rules = 2,
    .max_seats = 1,
    .options = {[WIDTH_OPTION] = {"width", OPTION_INT, 20, 2, 78, "length of the road"}},
    .actions =
        {
            [GO_LEFT] = {.label = "left", .keys = {"left"}, .kind = ACTION_HOLD},
            [GO_RIGHT] = {.label = "right", .keys = {"right"}, .kind = ACTION_HOLD},
        },
    .phrases = {[SAY_COIN] = "{seat} has {score} points"},
    .state_size = sizeof(State),
    .hz = hz,
    .init = init,
    .step = step,
    .outcome = outcome_2,
    .cues = cues,
    .draw = draw,
    .describe = describe,
};
