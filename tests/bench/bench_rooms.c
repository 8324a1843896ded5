/* Many rooms of Invaders, each with a player who keeps moving and firing. */
#include "common/rng.h"
#include "tests/bench/bots.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <string.h>

#define KEY(name) "{\"type\":\"key\",\"key\":\"" name "\"}\n"

enum { KEYS_PER_SECOND = 5, SETTLING_SECONDS = 3, SECONDS = 15 };

static void play_again(Bot *bot, const char *line)
{
    if (line_is(line, "frame") && strstr(line, "\"status\":\"lost\""))
        bot_send(bot, "{\"type\":\"restart\",\"fresh\":true}\n" KEY("space"));
}

static void play(Bots *bots, int seconds)
{
    static const char *const keys[] = {KEY("left"), KEY("right"), KEY("space"), KEY("space")};
    enum { KEYS_PER_ROUND = 10 };
    int rate = bots->count * KEYS_PER_SECOND;
    Rng rng = {seconds};
    double start = stopwatch_wall_seconds();
    for (int sent = 1; sent <= seconds * rate; sent++) {
        bot_send(&bots->each[sent % bots->count], keys[rng_below(&rng, COUNT_OF(keys))]);
        double due = start + (double)sent / rate;
        if (sent % KEYS_PER_ROUND == 0 && stopwatch_wall_seconds() < due)
            bots_run_until(bots, due);
    }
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
    play(&bots, SETTLING_SECONDS);

    bots.heard = (Heard){0};
    int64_t late = probe_stat(&server, "late_ticks");
    double cpu = subject_cpu_seconds(&server);
    double since = stopwatch_wall_seconds();
    play(&bots, SECONDS);
    double seconds = stopwatch_wall_seconds() - since;
    cpu = subject_cpu_seconds(&server) - cpu;
    late = probe_stat(&server, "late_ticks") - late;
    probe_stop(player);
    REQUIRE(bots.heard.closed == 0 && bots.heard.errors == 0);

    printf("%d rooms of Invaders, %d keys a second in each, for %d s. The target is one core, and "
           "under 1%% late.\n",
           rooms, KEYS_PER_SECOND, SECONDS);
    double late_percent = 100.0 * (double)late / (rooms * PROBE_HZ * seconds);
    printf("  %.2f%s cores, %.1f frames a second in each, %.2f%%%s of ticks late, %.0f KB a room\n",
           cpu / seconds, target_mark(cpu < seconds), (double)bots.heard.frames / rooms / seconds,
           late_percent, target_mark(late_percent < 1),
           (subject_memory_kb(&server) - memory) / rooms);
    printf("  95%% of a player's gaps are within %.2f ticks\n", probe_gap(player, since));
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
