/* That voting, joining and leaving cost no more per person as the people grow in number. */
#include "tests/bench/bots.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"
#include "tests/support/stopwatch.h"

#define ENTER(role) HELLO "{\"type\":\"join\",\"room\":\"hall\",\"role\":\"" role "\"}\n"
#define CREATE                                                                                     \
    HELLO "{\"type\":\"create\",\"game\":\"invaders\",\"room\":\"hall\",\"control\":\"vote\"}\n"

enum { SIZES = 3, VOTES_PER_SECOND = 4, VOTING_SECONDS = 5 };

typedef struct {
    Subject server;
    Bots owner, crowd;
} Hall;

static void open_hall(Hall *hall, int people)
{
    hall->server = subject_start_arcade(NULL);
    bots_init(&hall->owner, &hall->server, 1);
    bots_add(&hall->owner, CREATE);
    bots_await(&hall->owner, &hall->owner.heard.oks, 2);
    bots_init(&hall->crowd, &hall->server, people);
}

static void fill_hall(Hall *hall, const char *greeting)
{
    bots_add_many(&hall->crowd, hall->crowd.capacity, greeting);
    bots_await(&hall->crowd, &hall->crowd.heard.oks, 2LL * hall->crowd.capacity);
}

static void close_hall(Hall *hall)
{
    REQUIRE(hall->crowd.heard.errors == 0);
    bots_free(&hall->crowd);
    bots_free(&hall->owner);
    subject_stop(&hall->server);
}

/* Each measure returns the server's processor time. This one's is for a second of voting. */
static double measure_voting(Hall *hall)
{
    static const char *const votes[] = {"{\"type\":\"key\",\"key\":\"left\"}\n",
                                        "{\"type\":\"key\",\"key\":\"right\"}\n",
                                        "{\"type\":\"key\",\"key\":\"space\"}\n"};
    enum { SLICES = 25 };
    fill_hall(hall, ENTER("play"));
    bot_send(&hall->owner.each[0], votes[2]);
    hall->crowd.heard.frames = 0;
    double cpu = subject_cpu_seconds(&hall->server);
    double start = stopwatch_wall_seconds();
    for (int slice = 1; slice <= VOTING_SECONDS * VOTES_PER_SECOND * SLICES; slice++) {
        for (int i = slice % SLICES; i < hall->crowd.count; i += SLICES)
            bot_send(&hall->crowd.each[i], votes[(i * i + slice) % COUNT_OF(votes)]);
        bots_run_until(&hall->crowd, start + (double)slice / (VOTES_PER_SECOND * SLICES));
    }
    REQUIRE(hall->crowd.heard.frames > hall->crowd.count);
    return (subject_cpu_seconds(&hall->server) - cpu) / VOTING_SECONDS;
}

static double measure_entering(Hall *hall, const char *greeting)
{
    double cpu = subject_cpu_seconds(&hall->server);
    fill_hall(hall, greeting);
    return subject_cpu_seconds(&hall->server) - cpu;
}

static double measure_watching(Hall *hall)
{
    return measure_entering(hall, ENTER("watch"));
}

static double measure_sharing(Hall *hall)
{
    return measure_entering(hall, ENTER("play"));
}

static double measure_leaving(Hall *hall)
{
    fill_hall(hall, ENTER("play"));
    double cpu = subject_cpu_seconds(&hall->server);
    bots_dismiss(&hall->crowd);
    while (probe_stat(&hall->server, "clients") > 2)
        bots_run(&hall->owner, 0.05);
    return subject_cpu_seconds(&hall->server) - cpu;
}

int main(void)
{
    static const struct {
        const char *name;
        double (*measure)(Hall *hall);
        int sizes[SIZES];
    } rows[] = {
        {"a second of voting", measure_voting, {125, 500, 2000}},
        {"joining to watch", measure_watching, {625, 2500, 10000}},
        {"joining to play", measure_sharing, {625, 2500, 10000}},
        {"dropping out", measure_leaving, {625, 2500, 10000}},
    };
    puts("The server's processor time per person in one room. At 16 times their number, "
         "it should be under twice as much.");
    for (int row = 0; row < COUNT_OF(rows); row++) {
        printf("%-19s", rows[row].name);
        double first = 0;
        for (int i = 0; i < SIZES; i++) {
            Hall hall;
            open_hall(&hall, rows[row].sizes[i]);
            double each = rows[row].measure(&hall) * 1e6 / rows[row].sizes[i];
            close_hall(&hall);
            first = i ? first : each;
            printf("  %5d: %4.0f us (%.2fx)%s", rows[row].sizes[i], each, each / first,
                   i ? target_mark(each < 2 * first) : " ");
        }
        puts("");
    }
    return EXIT_SUCCESS;
}
