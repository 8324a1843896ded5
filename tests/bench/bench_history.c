/* What a seek costs after 30 seconds and after an hour, and what that hour holds in memory. */
#include "proto/frame.h"
#include "server/games/list.h"
#include "server/games/options.h"
#include "tests/support/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SHORT_SECONDS = 30, LONG_SECONDS = 3600, SEEKS = 2000, ROUNDS = 5 };
enum { STUCK_AFTER = 200, MEGABYTE = 1000 * 1000 };

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Few games last an hour, so this plays as a stubborn person would: at each ending it rewinds,
 * further each time that doesn't help, and presses some other keys. */
static bool play_stubbornly(Trial *trial, int ticks, int usual_percent)
{
    int furthest = 0;
    for (int failures = 0; trial->head.tick < ticks;) {
        if (trial_step(trial)) {
            failures = trial->head.tick > furthest + 100 ? 0 : failures;
            trial->random_percent = max_int(usual_percent, trial->random_percent - 1);
            continue;
        }
        if (failures++ == 0)
            furthest = trial->head.tick;
        if (failures > STUCK_AFTER)
            return false;
        timeline_seek(&trial->timeline, &trial->head, trial->head.tick - 20 * failures);
        timeline_truncate(&trial->timeline, trial->head.tick);
        trial->random_percent = max_int(usual_percent, 30);
    }
    return true;
}

/* All that the server does for a seek: find the state, draw it, and encode the diff. Seeks land
 * anywhere in the last 30 seconds; the quickest of a few rounds counts. */
static double microseconds_per_seek(const Timeline *timeline, int end)
{
    Playhead head;
    Frame frames[2] = {0};
    Buffer line = {0};
    Rng rng = {1};
    int span = min_int(end, SHORT_SECONDS * timeline_pace_hz(timeline));
    double best = 1e9;
    playhead_init(&head, timeline);
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_microseconds();
        for (int i = 0; i < SEEKS; i++) {
            timeline_seek(timeline, &head, end - rng_below(&rng, span));
            timeline->setup.game->draw(head.state, &frames[i % 2].canvas);
            buffer_truncate(&line, 0);
            frame_encode(&line, &frames[!(i % 2)], &frames[i % 2], VIEW_SCREEN, i);
        }
        double each = (cpu_microseconds() - start) / SEEKS;
        best = each < best ? each : best;
    }
    frame_free(&frames[0]);
    frame_free(&frames[1]);
    buffer_free(&line);
    playhead_free(&head);
    return best;
}

static void measure(const Game *game, const char *options, int seats, int random_percent)
{
    Setup setup = trial_setup(game, options, seats, "bench");
    Trial trial = trial_start(&setup, 1, random_percent);
    int hz = timeline_pace_hz(&trial.timeline);
    play_stubbornly(&trial, SHORT_SECONDS * hz, random_percent);
    double early = microseconds_per_seek(&trial.timeline, trial.head.tick);
    bool lasted = play_stubbornly(&trial, LONG_SECONDS * hz, random_percent);
    double late = microseconds_per_seek(&trial.timeline, trial.head.tick);
    double megabytes = (double)timeline_bytes(&trial.timeline) / MEGABYTE;
    printf("%-10s %5d %3d %7.0f %10.1f %10.1f %6.2f %6.2f  %s\n", game->id, seats, hz,
           (double)trial.head.tick / hz / 60, early, late, late / early, megabytes,
           !lasted                              ? "didn't last the hour"
           : late <= 2 * early && megabytes < 8 ? "met"
                                                : "MISSED");
    trial_end(&trial);
}

int main(void)
{
    puts("History. Targets: a late seek at most 2 times an early one; under 8 MB.\n"
         "game       seats  Hz minutes   early µs    late µs  ratio     MB");
    for (int i = 0; i < games_count(); i++) {
        const Game *game = games_at(i);
        bool turn_based = game->hz(&(GameOptions){.values = {1, 1, 1, 1, 1, 1, 1, 1}}) == 0;
        measure(game, NULL, 1, turn_based ? 100 : 0);
    }
    return EXIT_SUCCESS;
}
