/* A round of Invaders in two large cups: one with a crowd, on one core; and one through two relays,
 * while the server's node of NATS is killed.
 *
 * usage: bench_big_cups [PLAYERS_BEHIND_RELAYS] */
#include "tests/bench/invaders_load.h"
#include "tests/bench/metrics.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#include <math.h>
#include <string.h>

#define CREATE_CUP                                                                                 \
    "{\"type\":\"create\",\"room\":\"cup\",\"role\":\"watch\",\"countdown\":3,"                    \
    "\"cup\":{\"games\":[\"invaders\"],\"seconds\":20,\"final\":false}}\n"
#define ENTER "{\"type\":\"join\",\"room\":\"cup\",\"role\":\"play\"}\n"
#define WATCH "{\"type\":\"join\",\"room\":\"cup\"}\n"

enum { COUNTDOWN = 3, PATIENCE_SECONDS = 60 };
enum { ON_ONE_CORE = 1000, BEHIND_RELAYS = 5000, MOST_PLAYERS = 12000, NODES = 3, DOORS = 2 };
enum { SECONDS_UNTIL_KILL = 6, SECONDS = 16 };

typedef struct {
    double started_at, heard_at;
    int tick;
    bool finished;
} Entrant;

/* The players come through two doors, which may be one server's. */
static struct {
    Subject server;
    Bots host, watchers, players[DOORS];
    Entrant entrants[DOORS][MOST_PLAYERS / DOORS];
    int count, finished;
    bool is_playing;
    double frames, ticks, seconds, longest_gap; /* from one of a player's frames to the next */
} cup;

static void note_tick(Entrant *entrant, int tick, double now)
{
    if (entrant->tick > 0 && tick > entrant->tick) {
        cup.ticks += tick - entrant->tick;
        cup.seconds += now - entrant->heard_at;
        cup.longest_gap = fmax(cup.longest_gap, now - entrant->heard_at);
        cup.frames++;
    }
    if (!entrant->started_at && tick > 0)
        entrant->started_at = now;
    entrant->tick = tick;
    entrant->heard_at = now;
}

/* Whoever loses tries again, so the load lasts. */
static void note_frame(Bot *bot, const char *line)
{
    Entrant *entrant = &cup.entrants[bot->all - cup.players][bot - bot->all->each];
    if (!line_is(line, "frame"))
        return;
    int tick = (int)line_number(line, "\"tick\":");
    if (tick >= 0)
        note_tick(entrant, tick, bot->all->now);
    if (!strstr(line, "\"notice\":{"))
        return;
    if (strstr(line, "GAME OVER") && cup.is_playing)
        bot_send(bot, "{\"type\":\"start\"}\n");
    cup.finished += !entrant->finished && strstr(line, "CHAMPION");
    entrant->finished |= strstr(line, "CHAMPION") != NULL;
}

static void listen_once(void)
{
    Bots *all[] = {&cup.host, &cup.watchers, &cup.players[0], &cup.players[1]};
    for (int i = 0; i < COUNT_OF(all); i++)
        uv_run(&all[i]->loop, UV_RUN_NOWAIT);
    uv_sleep(1);
}

/* Each player presses that many keys a second. */
static void play(double seconds, int keys_per_second)
{
    static const char *const keys[] = {KEY("left"), KEY("space"), KEY("right")};
    double start = stopwatch_wall_seconds();
    for (int sent = 0; stopwatch_wall_seconds() < start + seconds; listen_once())
        for (; sent < (stopwatch_wall_seconds() - start) * cup.count * keys_per_second; sent++)
            bot_send(&cup.players[sent % DOORS].each[sent % cup.count / DOORS],
                     keys[(sent / cup.count + sent) % COUNT_OF(keys)]);
}

static void bring(Bots *bots, const Subject *door, int count, const char *greeting)
{
    bots_init(bots, door, count);
    bots_add_many(bots, count, greeting);
    bots_await(bots, &bots->heard.oks, 2LL * count);
}

/* Returns when the first tick is due. */
static double begin(const Subject doors[DOORS], int players, int watchers)
{
    cup.count = players;
    bring(&cup.host, &cup.server, 1, HELLO CREATE_CUP);
    bring(&cup.watchers, &doors[0], watchers, HELLO_WITH_BEATS WATCH);
    for (int i = 0; i < DOORS; i++) {
        bring(&cup.players[i], &doors[i], players / DOORS, HELLO ENTER);
        cup.players[i].on_line = note_frame;
    }
    play(2, 0);
    bot_send(&cup.host.each[0], "{\"type\":\"start\"}\n");
    double due = stopwatch_wall_seconds() + COUNTDOWN;
    cup.is_playing = true;
    play(COUNTDOWN - 0.1, 0);
    return due;
}

/* In ticks after it was due. */
static double last_start(double due)
{
    double last = 0;
    for (int i = 0; i < cup.count; i++) {
        double started_at = cup.entrants[i % DOORS][i / DOORS].started_at;
        last = fmax(last, started_at ? started_at : INFINITY);
    }
    return (last - due) * GAME_HZ;
}

static void finish(void)
{
    double deadline = stopwatch_wall_seconds() + PATIENCE_SECONDS;
    cup.is_playing = false;
    while (cup.finished < cup.count && stopwatch_wall_seconds() < deadline)
        listen_once();
    int64_t lost = cup.watchers.heard.closed + cup.watchers.heard.errors;
    for (int i = 0; i < DOORS; i++)
        lost += cup.players[i].heard.closed + cup.players[i].heard.errors;
    int64_t slowed = metrics_read(&cup.server, "slowed_runs_total");
    printf("  %d%s saw the podium; %lld%s errors or lost connections; %lld%s runs slowed\n",
           cup.finished, target_mark(cup.finished == cup.count), (long long)lost,
           target_mark(lost == 0), (long long)slowed, target_mark(slowed == 0));
    bots_free(&cup.host);
    bots_free(&cup.watchers);
    for (int i = 0; i < DOORS; i++)
        bots_free(&cup.players[i]);
    subject_stop(&cup.server);
    memset(&cup, 0, sizeof cup);
}

static void measure_one_core(void)
{
    cup.server = subject_start_arcade(NULL);
    subject_confine(&cup.server);
    const Subject doors[] = {cup.server, cup.server};
    double due = begin(doors, ON_ONE_CORE, ON_ONE_CORE);
    Pace pace = pace_begin(&cup.server);
    play(SECONDS, KEYS_PER_SECOND);
    pace = pace_end(&cup.server, pace);
    printf("A cup of %d on one core, with %d watchers. The targets are 1%% late, and one tick.\n"
           "  %.2f cores; %.2f%%%s of ticks late; the last to start did so %.2f%s ticks after its "
           "turn; %.1f frames a second\n",
           cup.count, ON_ONE_CORE, pace.cpu_seconds / pace.seconds, pace.late_percent,
           target_mark(pace.late_percent < 1), last_start(due), target_mark(last_start(due) <= 1),
           cup.frames / cup.seconds);
    finish();
}

static void measure_relayed(Subject nodes[NODES], int players)
{
    Subject relays[DOORS];
    cup.server = subject_start_on_nats(nodes, NODES, false);
    for (int i = 0; i < DOORS; i++) {
        relays[i] = subject_start_on_nats(nodes, NODES, true);
        metrics_await_up(&relays[i]);
    }
    double memory = subject_memory_kb(&cup.server);
    double due = begin(relays, players, 0);
    play(1, 0);
    double relay_cpu = subject_cpu_seconds(&relays[0]);
    int64_t bytes = metrics_read(&cup.server, "relay_sent_bytes_total");
    Pace pace = pace_begin(&cup.server);
    play(SECONDS_UNTIL_KILL, 1);
    subject_stop(&nodes[0]);
    play(SECONDS - SECONDS_UNTIL_KILL, 1);
    pace = pace_end(&cup.server, pace);
    double each = players * pace.seconds;
    double speed = cup.ticks / cup.seconds / GAME_HZ;
    printf(
        "A cup of %d through two relays, while the server's node of NATS is killed.\n"
        "  %.2f%s of the game's speed; %.1f frames a second; the longest gap %.2f s; the last "
        "started after %.1f ticks\n"
        "  each takes of the server %.0f us and %.0f bytes a second, and %.0f KB; and of a relay "
        "%.0f us and %.0f KB\n",
        players, speed, target_mark(speed >= 0.99), cup.frames / cup.seconds, cup.longest_gap,
        last_start(due), pace.cpu_seconds * 1e6 / each,
        (double)(metrics_read(&cup.server, "relay_sent_bytes_total") - bytes) / each,
        (subject_memory_kb(&cup.server) - memory) / players,
        (subject_cpu_seconds(&relays[0]) - relay_cpu) * 1e6 * DOORS / each,
        subject_memory_kb(&relays[0]) * DOORS / players);
    finish();
    for (int i = 0; i < DOORS; i++)
        subject_stop(&relays[i]);
    for (int i = 1; i < NODES; i++)
        subject_stop(&nodes[i]);
}

int main(int argc, char **argv)
{
    int players = argc > 1 ? (int)strtol(argv[1], NULL, 10) : BEHIND_RELAYS;
    REQUIRE(players > 0 && players <= MOST_PLAYERS && players % DOORS == 0);
    if (argc == 1)
        measure_one_core();
    Subject nodes[NODES];
    if (subject_start_nats(nodes, NODES))
        measure_relayed(nodes, players);
    else
        puts("(nats-server is not installed)");
    return EXIT_SUCCESS;
}
