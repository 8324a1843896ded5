/* What relays and the crowd behind them cost the server, and the delay that a relay adds. */
#include "tests/bench/bots.h"
#include "tests/bench/metrics.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#define JOIN "{\"type\":\"join\",\"room\":\"demo-invaders\"}\n"

enum { MOST_RELAYS = 16, SETTLING_SECONDS = 7, SECONDS = 8 };

typedef struct {
    Subject nats, server, relays[MOST_RELAYS];
    Bots crowds[MOST_RELAYS];
    int count;
} Site;

static void pass_time(Site *site, double seconds)
{
    for (double end = stopwatch_wall_seconds() + seconds; stopwatch_wall_seconds() < end;
         uv_sleep(1))
        for (int i = 0; i < site->count; i++)
            uv_run(&site->crowds[i].loop, UV_RUN_NOWAIT);
}

static void start(Site *site, int each)
{
    site->server = subject_start_on_nats(&site->nats, 1, false);
    for (int i = 0; i < site->count; i++) {
        site->relays[i] = subject_start_on_nats(&site->nats, 1, true);
        metrics_await_up(&site->relays[i]);
        bots_init(&site->crowds[i], &site->relays[i], each);
    }
}

static void gather(Site *site, int each)
{
    for (int i = 0; i < site->count; i++) {
        bots_add_many(&site->crowds[i], each, HELLO_WITH_BEATS JOIN);
        bots_await(&site->crowds[i], &site->crowds[i].heard.oks, 2LL * each);
    }
}

static void stop(Site *site)
{
    for (int i = 0; i < site->count; i++) {
        REQUIRE(site->crowds[i].heard.closed == 0 && site->crowds[i].heard.errors == 0);
        bots_free(&site->crowds[i]);
        subject_stop(&site->relays[i]);
    }
    subject_stop(&site->server);
}

static void measure(Site *site, int relays, int watchers)
{
    site->count = relays;
    start(site, watchers / relays);
    double memory = subject_memory_kb(&site->server);
    double cpu = subject_cpu_seconds(&site->server);
    gather(site, watchers / relays);
    double joining = subject_cpu_seconds(&site->server) - cpu;
    pass_time(site, SETTLING_SECONDS);

    int64_t bytes = metrics_read(&site->server, "relay_sent_bytes_total");
    double nats = subject_cpu_seconds(&site->nats);
    cpu = subject_cpu_seconds(&site->server);
    pass_time(site, SECONDS);
    printf("%6d %8d %10.1f %10.1f %9.1f", relays, watchers,
           (subject_cpu_seconds(&site->server) - cpu) * 1e3 / SECONDS,
           (double)(metrics_read(&site->server, "relay_sent_bytes_total") - bytes) / 1e3 / SECONDS,
           (subject_cpu_seconds(&site->nats) - nats) * 1e3 / SECONDS);
    if (watchers >= 1000)
        printf(" %10.0f %8.2f", joining * 1e6 / watchers,
               (subject_memory_kb(&site->server) - memory) / watchers);
    puts("");
    fflush(stdout);
    stop(site);
}

static void measure_delay(Site *site)
{
    site->count = 1;
    start(site, 1);
    Probe *player = probe_play(&site->server);
    Probe *near = probe_watch(&site->server, "probe");
    Probe *far = probe_watch(&site->relays[0], "probe");
    double since = stopwatch_wall_seconds();
    pass_time(site, SECONDS);
    Probe *probes[] = {player, near, far};
    for (int i = 0; i < COUNT_OF(probes); i++)
        probe_stop(probes[i]);
    double lag = probe_lag(far, near, since);
    printf("95%% of frames reach a relay's watcher within %.2f%s ticks of the server's; the target "
           "is 1.\n",
           lag, target_mark(lag < 1));
    for (int i = 0; i < COUNT_OF(probes); i++)
        free(probes[i]);
    stop(site);
}

int main(void)
{
    static const int loads[][2] = {{1, 16}, {4, 16}, {16, 16}, {4, 1000}, {4, 10000}};
    static Site site;
    if (!subject_start_nats(&site.nats, 1)) {
        puts("(nats-server is not installed)");
        return EXIT_SUCCESS;
    }
    printf("The server's cost with spectators of demo-invaders behind relays, over %d s.\n"
           "%6s %8s %10s %10s %9s %10s %8s\n",
           SECONDS, "relays", "watchers", "CPU ms/s", "sent KB/s", "NATS ms/s", "us a join",
           "KB each");
    for (int i = 0; i < COUNT_OF(loads); i++)
        measure(&site, loads[i][0], loads[i][1]);
    measure_delay(&site);
    subject_stop(&site.nats);
    return EXIT_SUCCESS;
}
