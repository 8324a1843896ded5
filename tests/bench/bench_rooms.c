/* Many rooms of Invaders, each with a player who keeps moving and firing. */
#include "tests/bench/invaders_load.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"

#include <string.h>

enum { KEYS_PER_ROUND = 10, SETTLING_SECONDS = 3, SECONDS = 15 };

static void play_again(Bot *bot, const char *line)
{
    if (line_is(line, "frame") && strstr(line, "\"status\":\"lost\""))
        bot_send(bot, "{\"type\":\"restart\",\"fresh\":true}\n" KEY("space"));
}

static void measure(int rooms)
{
    Subject server = subject_start_arcade(NULL);
    double memory = subject_memory_kb(&server);
    Probe *player = probe_play(&server);
    Bots bots;
    bots_init(&bots, &server, rooms);
    bots.on_line = play_again;
    bots_add_many(&bots, rooms, HELLO_WITH_BEATS "{\"type\":\"create\",\"game\":\"invaders\"}\n");
    bots_await(&bots, &bots.heard.oks, 2LL * rooms);
    invaders_load_play(&bots, SETTLING_SECONDS, KEYS_PER_ROUND);

    Load load = invaders_load_measure(&bots, SECONDS, KEYS_PER_ROUND);
    probe_stop(player);

    printf("%d rooms of Invaders, %d keys a second in each, for %d s. The target is one core, and "
           "under 1%% late.\n",
           rooms, KEYS_PER_SECOND, SECONDS);
    printf("  %.2f%s cores, %.1f frames a second in each, %.2f%%%s of ticks late, %.0f KB a room\n",
           load.cpu_seconds / load.seconds, target_mark(load.cpu_seconds < load.seconds),
           (double)bots.heard.frames / rooms / load.seconds, load.late_percent,
           target_mark(load.late_percent < 1), (subject_memory_kb(&server) - memory) / rooms);
    printf("  95%% of a player's gaps are within %.2f ticks\n", probe_gap(player, load.since));
    free(player);
    bots_free(&bots);
    subject_stop(&server);
}

int main(void)
{
    static const int counts[] = {1000, 1250, 1500};
    for (int i = 0; i < COUNT_OF(counts); i++)
        measure(counts[i]);
    return EXIT_SUCCESS;
}
