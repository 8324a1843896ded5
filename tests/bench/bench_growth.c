/* What things cost at the usual size and at ten times that: of runs, of rooms, of one run and of
 * its forks. The hub runs in this process, on a real disk. */
#include "tests/bench/targets.h"
#include "tests/sim/disk.h"
#include "tests/support/fake_transport.h"
#include "tests/support/offline.h"
#include "tests/support/require.h"
#include "tests/support/scratch.h"
#include "tests/support/stopwatch.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define HELLO "{\"type\":\"hello\",\"protocol\":1}\n"
#define CREATE(fields) "{\"type\":\"create\",\"game\":\"snake\",\"clock\":\"lockstep\"" fields "}\n"
#define LONG_ROOM CREATE(",\"room\":\"long\",\"options\":{\"wrap\":true}")
#define ASK(type, fields) "{\"type\":\"" type "\"" fields "}\n"
#define STEP(ticks) ASK("step", ",\"ticks\":" #ticks)
#define SCORES ASK("scores", ",\"game\":\"snake\",\"board\":\"bot\",\"per_person\":true")

enum { MAX_PEOPLE = 2200, REPEATS = 60, COSTS = 6, RUNS_AT_ONCE = 200 };

static Hub hub;
static char folder[sizeof "/tmp/arcade-growth-XXXXXX"];
static FakeTransport *people[MAX_PEOPLE];
static int people_count;

/* Of all threads, so that the store's work counts and waiting for the disk doesn't. */
static double cpu_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void start(void)
{
    offline_init(&hub, &(HubSettings){MAX_PEOPLE, MAX_PEOPLE, .max_disk = 1LL << 40},
                 people_count + clock());
    disk_open(&hub, folder);
}

static void stop(void)
{
    disk_close(&hub);
    while (people_count)
        fake_transport_close(people[--people_count]);
    arcade_free(&hub);
}

static void settle(const FakeTransport *user)
{
    do {
        while (agenda_run_one(&hub.agenda))
            continue;
        if (hub.journal.batch || user->session.request)
            disk_catch_up(&hub);
        if (user->session.request && agenda_next(&hub.agenda) == hub.journal.rooms_allowed)
            hub.agenda.now = hub.journal.rooms_allowed;
    } while (user->session.request || user->paused || agenda_next(&hub.agenda) <= hub.agenda.now);
}

static FakeTransport *say(FakeTransport *user, const char *lines)
{
    buffer_truncate(&user->down, 0);
    buffer_add_text(&user->up, lines);
    fake_transport_carry_up(user, SIZE_MAX);
    settle(user);
    REQUIRE(!strstr(buffer_text(&user->down), "\"error\""));
    return user;
}

static FakeTransport *arrive(const char *lines)
{
    return say(people[people_count++] = fake_transport_open(&hub, "", SIZE_MAX), lines);
}

static double time_each(FakeTransport *user, const char *lines)
{
    double began = cpu_ms();
    for (int i = 0; i < REPEATS; i++)
        say(user, lines);
    return (cpu_ms() - began) / REPEATS;
}

static double time_batch(void)
{
    double began = cpu_ms();
    hub.agenda.now += SECOND;
    settle(people[0]);
    return cpu_ms() - began;
}

static double time_restart(void)
{
    stop();
    double began = stopwatch_wall_seconds();
    start();
    return 1e3 * (stopwatch_wall_seconds() - began);
}

static void measure_runs(int count, double costs[COSTS])
{
    for (int stored = 0; stored < count; stored += RUNS_AT_ONCE) {
        FakeTransport *bot = arrive(HELLO CREATE(""));
        for (int i = 0; i < RUNS_AT_ONCE; i++)
            buffer_add_text(&bot->up, STEP(99) ASK("restart", ",\"fresh\":true"));
        say(bot, ASK("leave", ""));
    }
    costs[0] = time_each(people[0], CREATE("") STEP(99));
    costs[1] = time_each(people[0], SCORES) / min_int(count / RUNS_AT_ONCE, PAGE_ROWS) * PAGE_ROWS;
    costs[2] = time_restart();
}

/* They are all one person's. */
static void measure_forks(int count, double costs[COSTS])
{
    FakeTransport *owner = arrive(HELLO LONG_ROOM STEP(9));
    FakeTransport *forker = arrive(HELLO);
    for (int i = 0; i < count; i++)
        say(forker, ASK("join", ",\"room\":\"long\"") ASK("fork", "") ASK("save", ""));
    double began = cpu_ms();
    say(owner, ASK("save", ""));
    costs[4] = 1e3 * (cpu_ms() - began) / count;
    costs[0] = time_each(owner, STEP(1) ASK("save", ""));
    costs[1] = time_each(forker, ASK("runs", ""));
    costs[3] = time_each(forker, ASK("rename", ",\"name\":\"a\"") ASK("rename", ",\"name\":\"b\""));
    costs[2] = time_restart();
}

static void measure_rooms(int count, double costs[COSTS])
{
    for (int i = 0; i < count; i++)
        arrive(HELLO CREATE(""));
    time_batch();
    costs[0] = time_each(people[0], CREATE("") STEP(99));
    for (int i = 1; i < count; i++)
        say(people[i], STEP(1));
    costs[1] = time_batch() / count;
    costs[2] = time_restart();
}

static void measure_length(int ticks, double costs[COSTS])
{
    FakeTransport *owner = arrive(HELLO LONG_ROOM);
    for (int tick = 0; tick < ticks; tick += MAX_STEP_TICKS)
        say(owner, STEP(1000));
    say(owner, ASK("save", ""));
    time_batch();
    int64_t memory = accounts_total(&hub);
    int64_t disk = hub.journal.disk_bytes;
    double began = cpu_ms();
    for (int i = 0; i < REPEATS; i++)
        arrive(HELLO ASK("join", ",\"room\":\"long\"") ASK("fork", "") ASK("resume", "") STEP(100)
                   ASK("save", ""));
    time_batch();
    costs[0] = (cpu_ms() - began) / REPEATS;
    costs[1] = (double)(accounts_total(&hub) - memory) / 1e3 / REPEATS;
    costs[3] = (double)(hub.journal.disk_bytes - disk) / 1e3 / REPEATS;
    costs[2] = time_restart();
}

int main(void)
{
    enum { RESTART = 2 };
    static const struct {
        const char *what;
        int usual;
        void (*measure)(int size, double costs[COSTS]);
        const char *costs[COSTS];
    } kinds[] = {
        {"runs on a board",
         10000,
         measure_runs,
         {"ms to play, store and rank one", "ms for 100 rows of the board", "ms to start"}},
        {"forks of a run",
         2000,
         measure_forks,
         {"ms to play on and save it again", "ms to list their maker's runs", "ms to start",
          "ms to rename their maker twice", "us each at its first save"}},
        {"rooms",
         200,
         measure_rooms,
         {"ms to open one and store its run", "ms each in the journal", "ms to start"}},
        {"ticks in a run",
         54000,
         measure_length,
         {"ms to fork, play on and save", "KB of memory for that",
          "ms to start, with 61 such rooms", "KB of disk for a fork"}},
    };
    puts("Costs at the usual size and at ten times that. Each should stay within twice as much,\n"
         "and a start within a second.");
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        double costs[2][COSTS] = {0};
        for (int large = 0; large < 2; large++) {
            REQUIRE(mkdtemp(memcpy(folder, "/tmp/arcade-growth-XXXXXX", sizeof folder)));
            start();
            kinds[kind].measure(kinds[kind].usual * (large ? 10 : 1), costs[large]);
            stop();
            scratch_remove(folder);
        }
        printf("%-36s %8d %8d\n", kinds[kind].what, kinds[kind].usual, 10 * kinds[kind].usual);
        for (int i = 0; kinds[kind].costs[i]; i++)
            printf("  %-34s %8.3f %8.3f %6.2fx%s\n", kinds[kind].costs[i], costs[0][i], costs[1][i],
                   costs[1][i] / costs[0][i],
                   target_mark(i == RESTART ? costs[1][i] < 1000 : costs[1][i] <= 2 * costs[0][i]));
    }
    return EXIT_SUCCESS;
}
