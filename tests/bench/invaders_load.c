#include "tests/bench/invaders_load.h"

#include "common/rng.h"
#include "tests/bench/probe.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

void invaders_load_play(Bots *bots, int seconds, int keys_per_round)
{
    static const char *const keys[] = {KEY("left"), KEY("right"), KEY("space"), KEY("space")};
    int rate = bots->count * KEYS_PER_SECOND;
    Rng rng = {seconds};
    double start = stopwatch_wall_seconds();
    for (int sent = 1; sent <= seconds * rate; sent++) {
        bot_send(&bots->each[sent % bots->count], keys[rng_below(&rng, COUNT_OF(keys))]);
        double due = start + (double)sent / rate;
        if (sent % keys_per_round == 0 && stopwatch_wall_seconds() < due)
            bots_run_until(bots, due);
    }
}

Load invaders_load_measure(Bots *bots, int seconds, int keys_per_round)
{
    const Subject *server = bots->subject;
    bots->heard = (Heard){0};
    int64_t late = probe_stat(server, "late_ticks");
    double cpu = subject_cpu_seconds(server);
    Load load = {.since = stopwatch_wall_seconds()};
    invaders_load_play(bots, seconds, keys_per_round);
    load.seconds = stopwatch_wall_seconds() - load.since;
    load.cpu_seconds = subject_cpu_seconds(server) - cpu;
    late = probe_stat(server, "late_ticks") - late;
    load.late_percent = 100.0 * (double)late / (bots->count * PROBE_HZ * load.seconds);
    REQUIRE(bots->heard.closed == 0 && bots->heard.errors == 0);
    return load;
}
