/* What a seek costs after 30 seconds and after an hour, and what that hour holds in memory.
 * tests/bench/README.md has the method. */
#include "proto/frame.h"
#include "server/games/list.h"
#include "tests/bench/targets.h"
#include "tests/support/rewinding_pilot.h"
#include "tests/support/stopwatch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { EARLY_SECONDS = 30, LATE_SECONDS = 3600, RUNS = 5, SEEKS = 1000, ROUNDS = 5 };
enum { MOST_RATIO = 2, MOST_MEGABYTES = 8, MEGABYTE = 1000 * 1000 };

typedef enum { FINDING, DRAWING, WORK_COUNT } Work;

/* An hour's history has both its first 30 seconds and its last to seek in. */
typedef enum { EARLY, HOUR_START, HOUR_END, PLACE_COUNT } Place;

typedef struct {
    double microseconds[WORK_COUNT][PLACE_COUNT];
    double megabytes; /* the most that a run held */
} Costs;

/* Seeks land anywhere in the 30 seconds before `end`. DRAWING also encodes the diff. */
static double microseconds_per_seek(const Timeline *timeline, int end, Work work)
{
    Playhead head;
    Frame frames[2] = {0};
    Buffer line = {0};
    Rng rng = {1};
    int span = EARLY_SECONDS * timeline_pace_hz(timeline);
    playhead_init(&head, timeline);
    double started = stopwatch_ms();
    for (int i = 0; i < SEEKS; i++) {
        timeline_seek(timeline, &head, end - rng_below(&rng, span));
        if (work == FINDING)
            continue;
        timeline->setup.game->draw(head.state, &frames[i % 2].canvas);
        buffer_truncate(&line, 0);
        frame_encode(&line, &frames[!(i % 2)], &frames[i % 2], VIEW_SCREEN, i);
    }
    double each = (stopwatch_ms() - started) * 1e3 / SEEKS;
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    buffer_free(&line);
    playhead_free(&head);
    return each;
}

/* The places take turns, so that a busy spell of the machine falls on all. The best round counts.
 */
static void time_seeks(const Timeline *early, const Timeline *hour, Work work, Costs *found)
{
    double best[PLACE_COUNT] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        for (Place place = 0; place < PLACE_COUNT; place++) {
            int end = place == HOUR_END ? hour->length : early->length;
            double cost = microseconds_per_seek(place == EARLY ? early : hour, end, work);
            best[place] = cost < best[place] ? cost : best[place];
        }
    }
    for (Place place = 0; place < PLACE_COUNT; place++)
        found->microseconds[work][place] += best[place] / RUNS;
}

/* False if the run didn't last the hour. */
static bool measure_run(const Game *game, int number, Costs *found)
{
    char seed[SEED_SIZE];
    snprintf(seed, sizeof seed, "%d", number);
    Setup setup = random_run_setup(game, NULL, 1, seed);
    RandomRun run = random_run_start(&setup, number, game->hz(&setup.options) == 0 ? 100 : 0);
    int hz = timeline_pace_hz(&run.timeline);
    bool lasted = rewinding_pilot_play_to(&run, LATE_SECONDS * hz);
    if (lasted) {
        Timeline early;
        timeline_copy(&early, &run.timeline, EARLY_SECONDS * hz);
        for (Work work = 0; work < WORK_COUNT; work++)
            time_seeks(&early, &run.timeline, work, found);
        timeline_free(&early);
    }
    double megabytes = (double)timeline_bytes(&run.timeline) / MEGABYTE;
    found->megabytes = megabytes > found->megabytes ? megabytes : found->megabytes;
    random_run_end(&run);
    return lasted;
}

static void report(const Costs *found)
{
    for (Work work = 0; work < WORK_COUNT; work++) {
        const double *costs = found->microseconds[work];
        printf(" | %5.1f", costs[EARLY]);
        for (Place place = HOUR_START; place <= HOUR_END; place++) {
            double ratio = costs[place] / costs[EARLY];
            printf(" %6.2fx%s", ratio, target_mark(ratio <= MOST_RATIO));
        }
    }
    printf(" | %4.2f%s\n", found->megabytes, target_mark(found->megabytes < MOST_MEGABYTES));
}

static bool measure(const Game *game)
{
    Costs found = {0};
    for (int number = 1; number <= RUNS; number++) {
        if (!measure_run(game, number, &found)) {
            fprintf(stderr, "bench_history: %s didn't last an hour with seed %d\n", game->id,
                    number);
            return false;
        }
    }
    printf("%-10s", game->id);
    report(&found);
    return true;
}

int main(void)
{
    printf("History: a seek after 30 seconds, then to the start and to the end of an hour.\n"
           "Targets: at most %d times the cost, and under %d MB.\n"
           "           | finding the state       | with drawing            |\n"
           "game       |    µs   start      end  |    µs   start      end  |   MB\n",
           MOST_RATIO, MOST_MEGABYTES);
    bool all = true;
    for (int i = 0; i < games_count(); i++) {
        /* Among walls, no snake lasts an hour, however often it is rewound. */
        const Game *game = games_at(i);
        all = measure(strcmp(game->id, "snake") == 0 ? games_find_rules("snake", 2) : game) && all;
    }
    return all ? EXIT_SUCCESS : EXIT_FAILURE;
}
