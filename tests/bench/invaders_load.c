#include "tests/bench/invaders_load.h"

#include "common/rng.h"
#include "tests/bench/metrics.h"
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

Pace pace_begin(const Subject *server)
{
    Pace pace = {.late_ticks = (double)metrics_read(server, "late_ticks_total")};
    pace.ticks = (double)metrics_read(server, "ticks_total");
    pace.seconds = stopwatch_wall_seconds();
    pace.cpu_seconds = subject_cpu_seconds(server);
    return pace;
}

Pace pace_end(const Subject *server, Pace begun)
{
    Pace now = pace_begin(server);
    double late = now.late_ticks - begun.late_ticks;
    return (Pace){now.seconds - begun.seconds, now.cpu_seconds - begun.cpu_seconds,
                  now.ticks - begun.ticks, late, 100 * late / (now.ticks - begun.ticks)};
}
