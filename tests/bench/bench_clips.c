/* What ten seconds of each game cost as a GIF. tests/bench/README.md has the method. */
#include "server/clips/clip.h"
#include "server/clips/font.h"
#include "server/games/list.h"
#include "server/games/options.h"
#include "tests/bench/targets.h"
#include "tests/support/random_run.h"
#include "tests/support/stopwatch.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS = 60, MOST_KILOBYTES = 500, MOST_MS = 500, MOST_STEP_MS = 3 };

typedef struct {
    double kilobytes, ms, step_ms;
} Cost;

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static void draw(const Timeline *timeline, int tick, Cost *worst)
{
    RunLabel label = {.names = {"ada"}, .name_count = 1};
    ClipRange range;
    Buffer file = {0};
    clip_find_range(timeline, (ClipWish){NOT_GIVEN, NOT_GIVEN, tick}, &range, &(Problem){0});
    double began = stopwatch_ms();
    double now = began;
    Clip *clip = clip_new(timeline, &label, range);
    for (bool finished = false; !finished;) {
        double before = now;
        finished = clip_advance(clip, &file);
        now = stopwatch_ms();
        worst->step_ms = greater(worst->step_ms, now - before);
    }
    worst->ms = greater(worst->ms, now - began);
    worst->kilobytes = greater(worst->kilobytes, (double)file.size / 1000);
    clip_free(clip);
    buffer_free(&file);
}

static void measure(const Setup *setup)
{
    RandomRun run = random_run_start(setup, 1, setup->game->hz(&setup->options) ? 0 : 100);
    int hz = timeline_pace_hz(&run.timeline);
    while (run.timeline.length < SECONDS * hz && random_run_step(&run))
        continue;
    Cost worst = {0};
    for (int tick = run.timeline.length; tick > 0; tick -= USUAL_CLIP_SECONDS * hz)
        draw(&run.timeline, tick, &worst);
    printf(" | %4.0f%s %4.0f%s %5.2f%s", worst.kilobytes,
           target_mark(worst.kilobytes < MOST_KILOBYTES), worst.ms, target_mark(worst.ms < MOST_MS),
           worst.step_ms, target_mark(worst.step_ms < MOST_STEP_MS));
    random_run_end(&run);
}

static Setup largest_setup(const Game *game)
{
    Buffer options = {0};
    for (int i = 0; i < game_option_count(game); i++)
        if (game->options[i].type == OPTION_INT)
            buffer_printf(&options, "%s\"%s\": %d", options.size ? "," : "{", game->options[i].name,
                          game->options[i].max);
    buffer_add_text(&options, options.size ? "}" : "{}");
    Setup setup = random_run_setup(game, options.bytes, game->max_seats, "1");
    buffer_free(&options);
    return setup;
}

int main(void)
{
    printf("Clips: the worst ten seconds of a game's first minute as a GIF, and its longest step.\n"
           "Targets: under %d KB and %d ms, in steps of under %d ms.\n"
           "           | as it comes        | most seats, and all options at their highest\n"
           "game       |   KB    ms  step   |   KB    ms  step\n",
           MOST_KILOBYTES, MOST_MS, MOST_STEP_MS);
    font_load();
    for (int i = 0; i < games_count(); i++) {
        Setup usual = random_run_setup(games_at(i), NULL, 1, "1");
        Setup largest = largest_setup(games_at(i));
        printf("%-10s", games_at(i)->id);
        measure(&usual);
        measure(&largest);
        printf("\n");
    }
    return EXIT_SUCCESS;
}
