/* What a crowd costs when each plays the past in private, beside the same crowd at normal speed. */
#include "tests/bench/bots.h"
#include "tests/bench/targets.h"

#include <stdio.h>
#include <stdlib.h>

#define CREATE                                                                                     \
    "{\"type\":\"create\",\"game\":\"asteroids\",\"room\":\"a\",\"role\":\"watch\","               \
    "\"clock\":\"lockstep\",\"seed\":\"1\"}\n"
#define STEP "{\"type\":\"step\",\"ticks\":1000}\n"

enum { REVIEWERS = 100, SECONDS = 5 };

static double cpu_seconds_at(int speed)
{
    Subject server = subject_start_arcade(NULL);
    Bots bots;
    bots_init(&bots, &server, REVIEWERS + 1);
    bots_add(&bots, HELLO CREATE STEP STEP);
    bots_await(&bots, &bots.heard.oks, 4);
    Buffer lines = {0};
    buffer_printf(&lines,
                  HELLO "{\"type\":\"join\",\"room\":\"a\"}\n{\"type\":\"seek\",\"tick\":0}\n"
                        "{\"type\":\"playback\",\"speed\":%d}\n",
                  speed);
    bots_add_many(&bots, REVIEWERS, lines.bytes);
    bots_await(&bots, &bots.heard.oks, 4 + 4 * REVIEWERS);
    double before = subject_cpu_seconds(&server);
    bots_run(&bots, SECONDS);
    double spent = subject_cpu_seconds(&server) - before;
    buffer_free(&lines);
    bots_free(&bots);
    subject_stop(&server);
    return spent;
}

int main(void)
{
    double normal = cpu_seconds_at(1);
    double fastest = cpu_seconds_at(8);
    printf("%d reviewers of Asteroids at eight times the speed. The target is twice the CPU.\n"
           "  %.2f%s times the CPU of normal speed (%.0f µs a second for each)\n",
           REVIEWERS, fastest / normal, target_mark(fastest <= 2 * normal),
           fastest * 1e6 / REVIEWERS / SECONDS);
    return EXIT_SUCCESS;
}
