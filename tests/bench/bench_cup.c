/* What a player of a cup costs as it grows, beside one in a room of their own. All are at one
 * address, and move and fire in Invaders. */
#include "tests/bench/invaders_load.h"
#include "tests/bench/targets.h"
#include "tests/support/require.h"

#define HELLO_FROM_SCHOOL                                                                          \
    "{\"type\":\"hello\",\"protocol\":1,\"beats\":true,\"address\":\"192.0.2.1\"}\n"
#define CREATE_CUP                                                                                 \
    "{\"type\":\"create\",\"room\":\"cup\",\"countdown\":0,\"cup\":{\"games\":[\"invaders\"]}}\n"

enum { KEYS_PER_ROUND = 1, SETTLING_SECONDS = 2, SECONDS = 10 };

typedef struct {
    double microseconds, bytes; /* for each player and second */
    double late_percent;
} Cost;

static void gather(Bots *bots, int players, bool in_cup)
{
    bots_add(bots, in_cup ? HELLO_FROM_SCHOOL CREATE_CUP
                          : HELLO_FROM_SCHOOL "{\"type\":\"create\",\"game\":\"invaders\"}\n");
    bots_await(bots, &bots->heard.oks, 2);
    bots_add_many(bots, players - 1,
                  in_cup ? HELLO_FROM_SCHOOL
                      "{\"type\":\"join\",\"room\":\"cup\",\"role\":\"play\"}\n"
                         : HELLO_FROM_SCHOOL "{\"type\":\"create\",\"game\":\"invaders\"}\n");
    bots_await(bots, &bots->heard.oks, 2LL * players);
    if (in_cup)
        bot_send(&bots->each[0], "{\"type\":\"start\"}\n");
}

static Cost measure(int players, bool in_cup)
{
    Subject server = subject_start_arcade("--max-per-address=1000");
    Bots bots;
    bots_init(&bots, &server, players);
    gather(&bots, players, in_cup);
    invaders_load_play(&bots, SETTLING_SECONDS, KEYS_PER_ROUND);

    bots.heard = (Heard){0};
    Pace pace = pace_begin(&server);
    invaders_load_play(&bots, SECONDS, KEYS_PER_ROUND);
    pace = pace_end(&server, pace);
    REQUIRE(bots.heard.closed == 0 && bots.heard.errors == 0);
    double played = pace.seconds * players;
    Cost cost = {pace.cpu_seconds * 1e6 / played, (double)bots.heard.bytes / played,
                 pace.late_percent};
    bots_free(&bots);
    subject_stop(&server);
    return cost;
}

int main(void)
{
    static const int counts[] = {24, 200, 600};
    printf("A player of a cup, beside one of as many rooms. The target is 1.25 times the CPU.\n");
    for (int i = 0; i < COUNT_OF(counts); i++) {
        Cost alone = measure(counts[i], false);
        Cost cup = measure(counts[i], true);
        double ratio = cup.microseconds / alone.microseconds;
        printf("  %3d players: %.2f%s times the CPU (%.0f µs a second), %.2f times the bytes, "
               "%.2f%% of ticks late\n",
               counts[i], ratio, target_mark(ratio <= 1.25), cup.microseconds,
               cup.bytes / alone.bytes, cup.late_percent);
    }
    return EXIT_SUCCESS;
}
