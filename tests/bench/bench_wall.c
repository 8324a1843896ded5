/* What a wall of twelve costs, beside one board: for a crowd on the server, and behind a relay. */
#include "common/rng.h"
#include "proto/protocol.h"
#include "server/show/director.h"
#include "tests/bench/invaders_load.h"
#include "tests/bench/metrics.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#define CREATE_CUP                                                                                 \
    "{\"type\":\"create\",\"room\":\"cup\",\"countdown\":0,\"cup\":{\"games\":[\"invaders\"]}}\n"
#define JOIN "{\"type\":\"join\",\"room\":\"%s\",\"view\":\"%s\"}\n"

enum { PLAYERS = 12, WATCHERS = 2000, SETTLING_SECONDS = 4, MOST_TIMES = 4 };
enum { SECONDS = 8, LINE_SIZE = 256 };

typedef struct {
    const Subject *nats; /* for a crowd behind a relay; or NULL */
    bool in_cup;         /* or else in a room each, between which a wall's crowd moves */
} Site;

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

static void begin_rooms(Bots *players)
{
    char greeting[LINE_SIZE];
    for (int i = 0; i < PLAYERS; i++) {
        snprintf(greeting, sizeof greeting,
                 HELLO_WITH_BEATS "{\"type\":\"create\",\"game\":\"invaders\",\"room\":\"%c\"}\n",
                 'a' + i);
        bots_add(players, greeting);
    }
    bots_await(players, &players->heard.oks, 2LL * PLAYERS);
}

static void move_crowd(Bots *crowd)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, JOIN, "b", "wall");
    for (int i = 0; i < crowd->count; i++)
        bot_send(&crowd->each[i], line);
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

static Cost measure_stretch(Bots *players, Bots *crowd, bool with_cut)
{
    crowd->heard = (Heard){0};
    int64_t relayed = metrics_read(players->subject, "relay_sent_bytes_total");
    double cpu = subject_cpu_seconds(crowd->subject);
    if (with_cut)
        move_crowd(crowd);
    play(players, crowd, SECONDS);
    REQUIRE(crowd->heard.closed == 0 && crowd->heard.errors == 0);
    return (Cost){(subject_cpu_seconds(crowd->subject) - cpu) * 1e3 / SECONDS,
                  (double)crowd->heard.bytes / 1e3 / SECONDS / WATCHERS,
                  (double)(metrics_read(players->subject, "relay_sent_bytes_total") - relayed) /
                      1e3 / SECONDS};
}

/* The mean over the director's shortest shot for this crowd, which begins with a cut. */
static Cost over_one_shot(Cost cut, Cost rest)
{
    double share = (double)(SECONDS * SECOND) / (double)director_shortest_shot(WATCHERS);
    return (Cost){rest.cpu + (cut.cpu - rest.cpu) * share,
                  rest.watcher_kb + (cut.watcher_kb - rest.watcher_kb) * share,
                  rest.relay_kb + (cut.relay_kb - rest.relay_kb) * share};
}

static Cost measure(Site site, View view)
{
    const Subject *nats = site.nats;
    char greeting[LINE_SIZE];
    snprintf(greeting, sizeof greeting, HELLO_COMPRESSED JOIN, site.in_cup ? "cup" : "a",
             view_names[view]);
    Subject server = nats ? subject_start_on_nats(nats, 1, false) : subject_start_arcade(NULL);
    Subject front = nats ? subject_start_on_nats(nats, 1, true) : server;
    metrics_await_up(&front);
    Bots players;
    Bots crowd;
    bots_init(&players, &server, PLAYERS);
    bots_init(&crowd, &front, WATCHERS);
    crowd.compressed = true;
    (site.in_cup ? begin_cup : begin_rooms)(&players);
    bots_add_many(&crowd, WATCHERS, greeting);
    bots_await(&crowd, &crowd.heard.oks, 2LL * WATCHERS);
    play(&players, &crowd, SETTLING_SECONDS);
    Cost cost = measure_stretch(&players, &crowd, false);
    if (!site.in_cup && view == VIEW_WALL)
        cost = over_one_shot(measure_stretch(&players, &crowd, true), cost);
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

static void compare(const char *title, Site site)
{
    Cost board = measure(site, VIEW_SCREEN);
    Cost wall = measure(site, VIEW_WALL);
    puts(title);
    report(site.nats ? "  the relay's CPU, ms a second" : "  the server's CPU, ms a second",
           board.cpu, wall.cpu);
    if (site.nats)
        report("  sent to the relay, KB a second", board.relay_kb, wall.relay_kb);
    else
        report("  sent to each watcher, KB a second", board.watcher_kb, wall.watcher_kb);
}

int main(void)
{
    printf("%d watch %d players of Invaders, compressed. The target is %d times one board.\n"
           "%-42s %8s %8s %7s\n",
           WATCHERS, PLAYERS, MOST_TIMES, "", "board", "wall", "times");
    compare("A cup", (Site){.in_cup = true});
    compare("Rooms", (Site){.in_cup = false});
    Subject nats;
    if (!subject_start_nats(&nats, 1)) {
        puts("(nats-server is not installed)");
        return EXIT_SUCCESS;
    }
    compare("A cup, behind a relay", (Site){&nats, true});
    compare("Rooms, behind a relay", (Site){&nats, false});
    subject_stop(&nats);
    return EXIT_SUCCESS;
}
