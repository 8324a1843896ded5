/* What a player of Invaders in a room of their own costs the server, beside the floor; and what
 * becomes of their games when there are more than a core can draw. */
#include "tests/bench/invaders_load.h"
#include "tests/bench/metrics.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <string.h>

#define CREATE "{\"type\":\"create\",\"game\":\"invaders\"}\n"
#define FROM_AFAR "{\"type\":\"ping\",\"round_trip_ms\":100}\n"

enum { FLOOR_PEERS = 1000, KEYS_PER_ROUND = 10, ARRIVALS_PER_SECOND = 1000 };
enum { SETTLING_SECONDS = 3, SECONDS = 8 };

typedef struct {
    const char *name;
    int count;
    bool relayed;
    bool lively;     /* they press five keys a second from 100 ms away, rather than hold one */
    bool too_many;   /* so some are to be refused */
    double most_cpu; /* the target, against the floor; or 0 */
} Crowd;

static const Crowd crowds[] = {
    {"fire held", 1000, .most_cpu = 1.6},
    {"fire held, relayed", 1000, .relayed = true, .most_cpu = 0.4},
    {"lively", 1000, .lively = true},
    {"lively, relayed", 1000, .relayed = true, .lively = true},
    {"fire held", 2000, .relayed = false},
    {"fire held", 4000, .relayed = false},
    {"fire held", 9000, .too_many = true},
};

typedef struct {
    int playing;
    double cpu_us, relay_cpu_us, memory_kb, frames, bytes; /* each; and but for memory, a second */
    double speed, late_percent;
    int load_percent, slowed;
} Cost;

static void play_again(Bot *bot, const char *line)
{
    if (line_is(line, "frame") && strstr(line, "\"status\":\"lost\""))
        bot_send(bot, "{\"type\":\"restart\",\"fresh\":true}\n" HOLD_FIRE);
}

static void pass_time(Bots *bots, const Crowd *crowd, int seconds)
{
    if (crowd->lively)
        invaders_load_play(bots, seconds, KEYS_PER_ROUND);
    else
        bots_run(bots, seconds);
}

static void gather(Bots *bots, const Crowd *crowd)
{
    enum { AT_ONCE = 10 };
    double start = stopwatch_wall_seconds();
    while (bots->count < crowd->count) {
        bots_add_many(bots, AT_ONCE,
                      crowd->lively ? HELLO_WITH_BEATS CREATE FROM_AFAR KEY("space")
                                    : HELLO CREATE HOLD_FIRE);
        bots_run_until(bots, start + (double)bots->count / ARRIVALS_PER_SECOND);
    }
    pass_time(bots, crowd, SETTLING_SECONDS);
}

static Cost watch(Bots *bots, const Crowd *crowd, const Subject *server)
{
    Cost cost = {.playing =
                     crowd->count - (int)metrics_read(server, "refusals_total{code=\"full\"}")};
    Pace pace = pace_begin(server);
    double relay_cpu = subject_cpu_seconds(bots->subject);
    bots->heard = (Heard){0};
    pass_time(bots, crowd, SECONDS);
    cost.load_percent = (int)metrics_read(server, "load_percent");
    pace = pace_end(server, pace);
    REQUIRE(bots->heard.closed == 0);
    double each = cost.playing * pace.seconds;
    cost.cpu_us = pace.cpu_seconds * 1e6 / each;
    cost.relay_cpu_us = (subject_cpu_seconds(bots->subject) - relay_cpu) * 1e6 / each;
    cost.frames = (double)bots->heard.frames / each;
    cost.bytes = (double)bots->heard.bytes / each;
    cost.speed = pace.ticks / each / GAME_HZ;
    cost.late_percent = pace.late_percent;
    cost.slowed = (int)metrics_read(server, "slowed_runs_total");
    return cost;
}

static Cost measure(const Crowd *crowd, const Subject *nats)
{
    Subject server = crowd->relayed ? subject_start_on_nats(nats, 1, false)
                                    : subject_start_arcade("--max-rooms=10000");
    Subject door = crowd->relayed ? subject_start_on_nats(nats, 1, true) : server;
    metrics_await_up(&door);
    if (!crowd->relayed)
        subject_confine(&server);
    double memory = subject_memory_kb(&server);
    Bots bots;
    bots_init(&bots, &door, crowd->count);
    bots.on_line = play_again;
    gather(&bots, crowd);
    Cost cost = watch(&bots, crowd, &server);
    cost.memory_kb = (subject_memory_kb(&server) - memory) / cost.playing;
    bots_free(&bots);
    if (crowd->relayed)
        subject_stop(&door);
    subject_stop(&server);
    return cost;
}

static double measure_floor(int line_size)
{
    Subject floor = subject_start_floor(GAME_HZ, line_size);
    Bots bots;
    bots_init(&bots, &floor, FLOOR_PEERS);
    bots_add_many(&bots, FLOOR_PEERS, "");
    bots_run(&bots, 1);
    double cpu = subject_cpu_seconds(&floor);
    bots_run(&bots, SECONDS);
    cpu = subject_cpu_seconds(&floor) - cpu;
    bots_free(&bots);
    subject_stop(&floor);
    return cpu * 1e6 / FLOOR_PEERS / SECONDS;
}

static void report(const Crowd *crowd, const Cost *cost, double floor)
{
    double ratio = cost->cpu_us / floor;
    printf("%-19s %5d %6d%s %5.0f %6.2f%s %7.2f %4.0f %6.1f%s %5.2f%s %5.1f %4d %5d%s\n",
           crowd->name, crowd->count, cost->playing,
           target_mark(crowd->too_many || cost->playing == crowd->count), cost->cpu_us, ratio,
           crowd->most_cpu ? target_mark(ratio <= crowd->most_cpu) : " ",
           crowd->relayed ? cost->relay_cpu_us / floor : 0, cost->memory_kb, cost->frames,
           crowd->too_many ? " " : target_mark(cost->frames >= 10), cost->speed,
           target_mark(cost->speed >= 0.99), cost->late_percent, cost->load_percent, cost->slowed,
           target_mark(cost->slowed == 0));
    fflush(stdout);
}

int main(void)
{
    Subject nats;
    bool has_nats = subject_start_nats(&nats, 1);
    Cost first = measure(&crowds[0], NULL);
    double floor = measure_floor((int)(first.bytes / GAME_HZ));
    printf(
        "Players of Invaders, a room each, for %d s. The floor takes %.0f us a second for each.\n"
        "%-19s %5s %7s %5s %7s %7s %4s %7s %6s %5s %4s %6s\n",
        SECONDS, floor, "", "came", "playing", "us/s", "x floor", "relay x", "KB", "frames",
        "speed", "late%", "load", "slowed");
    for (int i = 0; i < COUNT_OF(crowds); i++) {
        if (crowds[i].relayed && !has_nats)
            continue;
        Cost cost = i ? measure(&crowds[i], &nats) : first;
        report(&crowds[i], &cost, floor);
    }
    puts(
        "Targets: 1.6 x floor at 1,000, and 0.4 x behind a relay. Always full speed, and at 4,000\n"
        "ten frames a second.");
    if (has_nats)
        subject_stop(&nats);
    else
        puts("(nats-server is not installed)");
    return EXIT_SUCCESS;
}
