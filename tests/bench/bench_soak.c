/* Waves of people come, do a bit of everything, and go. Memory and descriptors should stay flat. */
#include "tests/bench/bots.h"
#include "tests/bench/probe.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"

#define JOIN(room) "{\"type\":\"join\",\"room\":\"" room "\"}\n"
#define LEAVE "{\"type\":\"leave\"}\n"

enum { WAVES = 200, TLS_EVERY = 8, REPORTS = 8, EACH_KIND = 40 };

/* A player who drops out is waited for, which holds memory on purpose; so players say `leave`. */
static const char *const visits[] = {
    HELLO_WITH_BEATS JOIN("demo-invaders"),
    HELLO JOIN("demo-asteroids") "{\"type\":\"seek\",\"tick\":9}\n",
    HELLO JOIN("demo-snake") "{\"type\":\"fork\"}\n{\"type\":\"resume\"}\n" LEAVE,
    HELLO "{\"type\":\"create\",\"game\":\"snake\",\"clock\":\"lockstep\"}\n"
          "{\"type\":\"say\",\"text\":\"hi\"}\n{\"type\":\"step\",\"ticks\":99}\n" LEAVE,
    HELLO "{\"type\":\"scores\",\"game\":\"snake\",\"board\":\"bot\"}\n{\"type\":\"rooms\"}\n",
    "not json\n{\"type\":\"hel",
};

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void make_wave(Bots *bots)
{
    bots->heard = (Heard){0};
    int requests = 0;
    for (int i = 0; i < COUNT_OF(visits); i++) {
        bots_add_many(bots, EACH_KIND, visits[i]);
        requests += EACH_KIND * count_lines(visits[i]);
    }
    bots_await(bots, &bots->heard.oks, requests - EACH_KIND);
    bots_dismiss(bots);
    while (probe_stat(bots->subject, "clients") > 1)
        bots_run(bots, 0);
}

int main(void)
{
    Subject server = subject_start_arcade(NULL);
    Bots bots;
    bots_init(&bots, &server, EACH_KIND * COUNT_OF(visits));
    printf("A soak, with every eighth wave under TLS. The second half should add no descriptor, "
           "and under 10%% of memory.\n%8s %8s %12s\n",
           "visits", "KB", "descriptors");
    SSL_CTX *tls = tls_context(TLS_client_method());
    double halfway_memory = 0;
    int halfway_descriptors = 0;
    for (int wave = 1; wave <= WAVES; wave++) {
        bots.tls = wave % TLS_EVERY ? NULL : tls;
        make_wave(&bots);
        if (wave % (WAVES / REPORTS))
            continue;
        bots_run(&bots, 0.2);
        double memory = subject_memory_kb(&server);
        int descriptors = subject_descriptors(&server);
        if (wave <= WAVES / 2) {
            halfway_memory = memory;
            halfway_descriptors = descriptors;
        }
        printf("%8d %8.0f%s %11d%s\n", wave * bots.capacity, memory,
               target_mark(memory <= 1.1 * halfway_memory), descriptors,
               target_mark(descriptors <= halfway_descriptors));
    }
    bots.tls = tls;
    bots_free(&bots);
    subject_stop(&server);
    return EXIT_SUCCESS;
}
