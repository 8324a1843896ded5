/* What a wall of twelve costs, beside one board: for a crowd on the server, and behind a relay. */
#include "common/rng.h"
#include "tests/bench/invaders_load.h"
#include "tests/bench/metrics.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#define CREATE_CUP                                                                                 \
    "{\"type\":\"create\",\"room\":\"cup\",\"countdown\":0,\"cup\":{\"games\":[\"invaders\"]}}\n"
#define WATCH(view) HELLO_COMPRESSED "{\"type\":\"join\",\"room\":\"cup\",\"view\":\"" view "\"}\n"

enum { PLAYERS = 12, WATCHERS = 2000, SETTLING_SECONDS = 4, SECONDS = 10, MOST_TIMES = 4 };

typedef struct {
    double cpu;        /* of whoever serves the crowd, in ms a second */
    double watcher_kb; /* a second, for each */
    double relay_kb;   /* a second, from the server */
} Cost;

/* Each player has a rhythm of their own, so that no two boards are alike. */
static void play(Bots *players, Bots *crowd, int seconds)
{
    static const char *const keys[] = {KEY("left"), KEY("right"), KEY("space"), KEY("space"),
                                       "{\"type\":\"start\"}\n"};
    static Rng rng = {1};
    double start = stopwatch_wall_seconds();
    for (int press = 1; press <= seconds * KEYS_PER_SECOND * PLAYERS; press++) {
        bot_send(&players->each[press % PLAYERS], keys[rng_below(&rng, COUNT_OF(keys))]);
        bots_run(players, 0);
        bots_run_until(crowd, start + (double)press / (KEYS_PER_SECOND * PLAYERS));
    }
}

static void begin_cup(Bots *players)
{
    bots_add(players, HELLO_WITH_BEATS CREATE_CUP);
    bots_await(players, &players->heard.oks, 2);
    bots_add_many(players, PLAYERS - 1,
                  HELLO_WITH_BEATS "{\"type\":\"join\",\"room\":\"cup\",\"role\":\"play\"}\n");
    bots_await(players, &players->heard.oks, 2LL * PLAYERS);
    bot_send(&players->each[0], "{\"type\":\"start\"}\n");
}

static Cost measure(const Subject *nats, const char *greeting)
{
    Subject server = nats ? subject_start_on_nats(nats, false) : subject_start_arcade(NULL);
    Subject front = nats ? subject_start_on_nats(nats, true) : server;
    metrics_await_up(&front);
    Bots players;
    Bots crowd;
    bots_init(&players, &server, PLAYERS);
    bots_init(&crowd, &front, WATCHERS);
    crowd.compressed = true;
    begin_cup(&players);
    bots_add_many(&crowd, WATCHERS, greeting);
    bots_await(&crowd, &crowd.heard.oks, 2LL * WATCHERS);
    play(&players, &crowd, SETTLING_SECONDS);

    crowd.heard = (Heard){0};
    int64_t relayed = metrics_relayed_bytes(&server);
    double cpu = subject_cpu_seconds(&front);
    play(&players, &crowd, SECONDS);
    Cost cost = {(subject_cpu_seconds(&front) - cpu) * 1e3 / SECONDS,
                 (double)crowd.heard.bytes / 1e3 / SECONDS / WATCHERS,
                 (double)(metrics_relayed_bytes(&server) - relayed) / 1e3 / SECONDS};
    REQUIRE(crowd.heard.closed == 0 && crowd.heard.errors == 0);
    bots_free(&crowd);
    bots_free(&players);
    if (nats)
        subject_stop(&front);
    subject_stop(&server);
    return cost;
}

static void report(const char *what, double board, double wall)
{
    printf("%-42s %8.1f %8.1f %7.2f%s\n", what, board, wall, wall / board,
           target_mark(wall / board <= MOST_TIMES));
    fflush(stdout);
}

int main(void)
{
    printf("%d watch a cup of %d in Invaders, compressed. The target is %d times one board.\n"
           "%-42s %8s %8s %7s\n",
           WATCHERS, PLAYERS, MOST_TIMES, "", "board", "wall", "times");
    Cost board = measure(NULL, WATCH("screen"));
    Cost wall = measure(NULL, WATCH("wall"));
    report("the server's CPU, ms a second", board.cpu, wall.cpu);
    report("sent to each watcher, KB a second", board.watcher_kb, wall.watcher_kb);
    Subject nats;
    if (!subject_start_nats(&nats)) {
        puts("(nats-server is not installed)");
        return EXIT_SUCCESS;
    }
    board = measure(&nats, WATCH("screen"));
    wall = measure(&nats, WATCH("wall"));
    report("behind a relay: its CPU, ms a second", board.cpu, wall.cpu);
    report("sent to the relay, KB a second", board.relay_kb, wall.relay_kb);
    subject_stop(&nats);
    return EXIT_SUCCESS;
}
