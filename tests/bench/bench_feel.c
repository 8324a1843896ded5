/* How well a simulated player does on a terminal without key releases, and from far away. */
#include "tests/bench/trial.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 41 };

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static int median_score(Trial trial)
{
    int scores[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++)
        scores[seed] = trial_play(&trial, seed + 1).scores[0];
    qsort(scores, SEEDS, sizeof *scores, compare_ints);
    return scores[SEEDS / 2];
}

int main(void)
{
    static const char *const games[] = {"snake", "slasher", "invaders", "asteroids"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Trial trial = {.game = games[i], .rules = 1, .seats = 1};
        printf("%-10s", games[i]);
        for (trial.round_trip_ms = 0; trial.round_trip_ms <= 200; trial.round_trip_ms += 50)
            printf(" %6d", median_score(trial));
        trial.round_trip_ms = 0;
        trial.keyboard = (Keyboard){KEYBOARD_REPEATS, 500 * MILLISECOND, SECOND / 30};
        printf("  auto-repeat %6d", median_score(trial));
        trial.keyboard = (Keyboard){0};
        trial.novice = true;
        printf("  novice %6d\n", median_score(trial));
    }
}
