/* What a spectator of demo-invaders costs, beside the floor and Redis, and what others notice. */
#include "common/atomic_file.h"
#include "tests/bench/bots.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <string.h>
#include <unistd.h>

#define JOIN "{\"type\":\"join\",\"room\":\"demo-invaders\"}\n"

/* The floor fills a core at about 4,000, so it is measured where it keeps up. */
enum { SETTLING_SECONDS = 2, SECONDS = 8, FLOOR_PEERS = 2000, REDIS_PEERS = 1000 };

typedef struct {
    const char *name, *greeting;
    int count;
    bool tls, websocket, compressed;
    double most_cpu, most_kb; /* the targets: against the floor, and in memory. 0 for none */
} Load;

enum { ALL_WITH_BEATS = 2, ALL_IN_BROWSERS = 3 };

static const Load loads[] = {
    {"Arcade", HELLO JOIN, 1000, .most_cpu = 1.1},
    {"Arcade", HELLO JOIN, 10000, .most_cpu = 0.4, .most_kb = 2.8},
    [ALL_WITH_BEATS] = {"beats", HELLO_WITH_BEATS JOIN, 10000, .most_cpu = 0.4},
    [ALL_IN_BROWSERS] = {"beats, WebSocket", HELLO_WITH_BEATS JOIN, 10000, .websocket = true,
                         .most_kb = 3},
    {"the page", HELLO_COMPRESSED JOIN, 10000, .websocket = true, .compressed = true, .most_kb = 3},
    {"the client, on TLS", HELLO_COMPRESSED JOIN, 1000, .tls = true, .compressed = true,
     .most_cpu = 1.1},
    {"the client, on TLS", HELLO_COMPRESSED JOIN, 10000, .tls = true, .compressed = true,
     .most_cpu = 0.31, .most_kb = 22.6},
};

typedef struct {
    double cpu_us, memory_kb, reads, bytes; /* per spectator, and but for memory per second */
    double since;
    int64_t skips, late_ticks;
    double delay, player_gap, friend_lag; /* in ticks */
} Cost;

/* When tick 0 happened, as near as the promptest frame shows, and as late as the slowest does. */
static struct {
    double earliest, latest;
} origin;

static void time_frame(Bot *bot, const char *line)
{
    int64_t tick = line_is(line, "frame") ? line_number(line, "\"tick\":") : -1;
    double implied = bot->all->now - (double)tick / PROBE_HZ;
    if (tick >= 0 && implied < origin.earliest)
        origin.earliest = implied;
    if (tick >= 0 && implied > origin.latest)
        origin.latest = implied;
}

/* Redis needs somebody to publish; the others make their own frames. */
static struct {
    int socket;
    Buffer command;
} publisher;

static void pass_time(Bots *bots, int seconds)
{
    double start = stopwatch_wall_seconds();
    for (int tick = 1; tick <= seconds * PROBE_HZ; tick++) {
        if (publisher.command.size)
            REQUIRE(atomic_file_write_all(publisher.socket, publisher.command.bytes) == 0);
        bots_run_until(bots, start + (double)tick / PROBE_HZ);
    }
}

static Cost measure(Bots *bots, const Load *load)
{
    double memory = subject_memory_kb(bots->subject);
    bots_add_many(bots, load->count, load->greeting);
    if (bots->on_line)
        bots_await(bots, &bots->heard.oks, 2LL * bots->count);
    pass_time(bots, SETTLING_SECONDS);
    bots->heard = (Heard){0};
    double cpu = subject_cpu_seconds(bots->subject);
    double since = origin.earliest = stopwatch_wall_seconds();
    origin.latest = 0;
    pass_time(bots, SECONDS);
    double each = load->count * (stopwatch_wall_seconds() - since);
    REQUIRE(bots->heard.closed == 0 && bots->heard.errors == 0);
    return (Cost){
        .cpu_us = (subject_cpu_seconds(bots->subject) - cpu) * 1e6 / each,
        .memory_kb = (subject_memory_kb(bots->subject) - memory) / load->count,
        .reads = (double)bots->heard.reads / each,
        .bytes = (double)bots->heard.bytes / each,
        .since = since,
        .skips = bots->heard.full_frames,
        .delay = (origin.latest - origin.earliest) * PROBE_HZ,
    };
}

static Cost measure_arcade(const Load *load)
{
    Subject server = subject_start_arcade(NULL);
    Probe *player = probe_play(&server);
    Probe *friend = probe_watch(&server, "probe");
    Bots bots;
    bots_init(&bots, &server, load->count);
    bots.tls = load->tls ? tls_context(TLS_client_method()) : NULL;
    bots.websocket = load->websocket;
    bots.compressed = load->compressed;
    bots.on_line = time_frame;
    Cost cost = measure(&bots, load);
    probe_stop(friend);
    probe_stop(player);
    cost.late_ticks = probe_stat(&server, "late_ticks");
    cost.player_gap = probe_gap(player, cost.since);
    cost.friend_lag = probe_lag(friend, player, cost.since);
    free(friend);
    free(player);
    bots_free(&bots);
    subject_stop(&server);
    return cost;
}

static Cost measure_other(Subject *server, const Load *load)
{
    Bots bots;
    bots_init(&bots, server, load->count);
    Cost cost = measure(&bots, load);
    bots_free(&bots);
    subject_stop(server);
    return cost;
}

static void report(const Load *load, const Cost *cost, const Cost *floor)
{
    bool ours = cost->player_gap > 0;

    double ratio = cost->cpu_us / floor->cpu_us;
    printf("%-19s %6d %6.1f %6.2f%s %5.2f %5.2f%s %8.1f", load->name, load->count, cost->cpu_us,
           ratio, load->most_cpu ? target_mark(ratio <= load->most_cpu) : " ",
           cost->cpu_us * load->count / 1e6, cost->memory_kb,
           load->most_kb ? target_mark(cost->memory_kb <= load->most_kb) : " ", cost->reads);
    if (ours)
        printf(" %5lld%s %5.1f%s %6.2f%s %6.2f%s %5lld", (long long)cost->skips,
               target_mark(cost->skips == 0), cost->delay, target_mark(cost->delay <= 8),
               cost->player_gap, target_mark(cost->player_gap <= 1.3), cost->friend_lag,
               target_mark(cost->friend_lag <= 0.5), (long long)cost->late_ticks);
    puts("");
    fflush(stdout);
}

static void compare_with_redis(int line_size, const Cost *floor)
{
    static const Load load = {"Redis pub/sub", "SUBSCRIBE f\r\n", .count = REDIS_PEERS};
    Subject redis;
    if (!subject_start_redis(&redis)) {
        puts("(redis-server is not installed)");
        return;
    }
    publisher.socket = subject_connect(&redis);
    buffer_printf(&publisher.command, "PUBLISH f %0*d\r\n", line_size, 0);
    Cost cost = measure_other(&redis, &load);
    close(publisher.socket);
    buffer_free(&publisher.command);
    report(&load, &cost, floor);
}

int main(void)
{
    static const Load bare = {"the floor", "", .count = FLOOR_PEERS};
    printf("Spectators of demo-invaders, for %d s. Costs are per spectator, and times in ticks.\n"
           "%-19s %6s %6s %7s %5s %6s %8s %6s %6s %7s %7s %5s\n",
           SECONDS, "", "count", "us/s", "x floor", "cores", "KB", "writes/s", "skips", "delay",
           "player", "friend", "late");
    Cost first = measure_arcade(&loads[0]);
    int line_size = (int)(first.bytes / PROBE_HZ);
    Subject broadcaster = subject_start_floor(PROBE_HZ, line_size);
    Cost floor = measure_other(&broadcaster, &bare);
    report(&bare, &floor, &floor);
    compare_with_redis(line_size, &floor);
    Cost costs[COUNT_OF(loads)];
    for (int i = 0; i < COUNT_OF(loads); i++) {
        costs[i] = i ? measure_arcade(&loads[i]) : first;
        report(&loads[i], &costs[i], &floor);
    }
    double browser = costs[ALL_IN_BROWSERS].cpu_us / costs[ALL_WITH_BEATS].cpu_us;
    printf("A WebSocket costs %.2f%s times a socket; the target is 1.15.\n", browser,
           target_mark(browser <= 1.15));
    puts(
        "Targets: 1.1 x floor at 1,000. At 10,000: no skips, a delay of 8, and 0.4 x with 2.8 KB;\n"
        "3 KB in a browser; and 0.31 x with 22.6 KB on TLS.\n"
        "A player's gaps between frames: 1.3. A friend who watches them: half a tick later.");
    return EXIT_SUCCESS;
}
