/* How well each autopilot plays alone, with default options, and how long it thinks. */
#include "server/games/list.h"
#include "tests/bench/median.h"
#include "tests/bench/targets.h"
#include "tests/support/random_run.h"
#include "tests/support/stopwatch.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 21, LONGEST_SECONDS = 3600 };

/* The state fields that say how far a run got, for the games that have them. */
static const char *const progress_fields[] = {"level", "catches"};

typedef struct {
    int scores[SEEDS], seconds[SEEDS];
    int progress[COUNT_OF(progress_fields)][SEEDS];
    bool has_progress[COUNT_OF(progress_fields)];
    double total_ms, ticks;
} Tally;

static void note_progress(const RandomRun *run, int number, Tally *tally)
{
    cJSON *fields = cJSON_CreateObject();
    run->timeline.setup.game->describe(run->head.state, fields);
    for (int i = 0; i < COUNT_OF(progress_fields); i++)
        tally->has_progress[i] =
            random_run_read_int(fields, progress_fields[i], &tally->progress[i][number]);
    cJSON_Delete(fields);
}

static void play(const Game *game, int number, Tally *tally)
{
    char seed[SEED_SIZE];
    snprintf(seed, sizeof seed, "%d", number + 1);
    Setup setup = random_run_setup(game, NULL, 1, seed);
    RandomRun run = random_run_start(&setup, 0, 0);
    int hz = timeline_pace_hz(&run.timeline);
    double started = stopwatch_ms();
    while (run.head.tick < LONGEST_SECONDS * hz && random_run_step(&run))
        continue;
    tally->total_ms += stopwatch_ms() - started;
    tally->ticks += run.head.tick;
    tally->scores[number] = timeline_outcome(&run.timeline, &run.head).scores[0];
    tally->seconds[number] = run.head.tick / hz;
    note_progress(&run, number, tally);
    random_run_end(&run);
}

/* The least median that each autopilot should reach. */
static const struct {
    const char *game, *field;
    int least;
} targets[] = {{"snake", "score", 30},
               {"slasher", "catches", 5},
               {"invaders", "level", 2},
               {"asteroids", "level", 2}};

static void report(const Game *game, const char *name, int values[SEEDS])
{
    int median = median_of(values, SEEDS);
    printf("  %-8s %8d  (%d to %d)", name, median, values[0], values[SEEDS - 1]);
    for (int i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].game, game->id) == 0 && strcmp(targets[i].field, name) == 0)
            printf(", against a target of %d%s", targets[i].least,
                   target_mark(median >= targets[i].least));
    puts("");
}

static void measure(const Game *game)
{
    Tally tally = {0};
    for (int run = 0; run < SEEDS; run++)
        play(game, run, &tally);
    printf("%s, %.1f µs a tick\n", game->id, tally.total_ms * 1e3 / tally.ticks);
    report(game, "score", tally.scores);
    report(game, "seconds", tally.seconds);
    for (int i = 0; i < COUNT_OF(progress_fields); i++)
        if (tally.has_progress[i])
            report(game, progress_fields[i], tally.progress[i]);
}

int main(void)
{
    printf("Autopilots: the median and the range, over seeds 1 to %d.\n", SEEDS);
    for (int i = 0; i < games_count(); i++)
        if (games_at(i)->autopilot)
            measure(games_at(i));
    return EXIT_SUCCESS;
}
