/* The bytes that a watcher of each demo gets, over an hour of simulated time. */
#include "server/games/list.h"
#include "server/hub/demos.h"
#include "tests/bench/targets.h"
#include "tests/support/fake_transport.h"
#include "tests/support/offline.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS = 3600, STRETCH_SECONDS = 10 };

typedef struct {
    double mean, busiest; /* in KB a second */
} Rate;

static FakeTransport *watch(Hub *hub, const Game *game, bool compress)
{
    FakeTransport *watcher = fake_transport_open(hub, "", SIZE_MAX);
    buffer_printf(&watcher->up,
                  "{\"type\":\"hello\",\"protocol\":1,\"compress\":%s}\n{\"type\":\"join\","
                  "\"room\":\"demo-%s\"}\n",
                  compress ? "true" : "false", game->id);
    fake_transport_carry_up(watcher, SIZE_MAX);
    return watcher;
}

static void count(Rate *rate, FakeTransport *watcher)
{
    double now = (double)watcher->down.size / STRETCH_SECONDS / 1e3;
    rate->mean += now * STRETCH_SECONDS / SECONDS;
    rate->busiest = now > rate->busiest ? now : rate->busiest;
    buffer_truncate(&watcher->down, 0);
}

/* Somebody new comes every half second, so the stream starts afresh as often as it ever does. They
 * only preview, since each arrival would also bring a `room` event, which a crowd gets seldom. */
static void run_with_newcomers(Hub *hub, const Game *game)
{
    for (int i = 0; i < 2 * STRETCH_SECONDS; i++) {
        FakeTransport *newcomer = fake_transport_open(hub, "", SIZE_MAX);
        buffer_printf(&newcomer->up,
                      "{\"type\":\"hello\",\"protocol\":1,\"compress\":true}\n{\"type\":"
                      "\"preview\",\"room\":\"demo-%s\"}\n",
                      game->id);
        fake_transport_carry_up(newcomer, SIZE_MAX);
        offline_run(hub, SECOND / 2, 1);
        fake_transport_close(newcomer);
    }
}

static void measure(Hub *hub, const Game *game)
{
    FakeTransport *watchers[] = {watch(hub, game, false), watch(hub, game, true)};
    Rate plain = {0};
    Rate compressed = {0};
    for (int seconds = 0; seconds < SECONDS; seconds += STRETCH_SECONDS) {
        run_with_newcomers(hub, game);
        count(&plain, watchers[0]);
        count(&compressed, watchers[1]);
    }
    double ratio = compressed.mean / plain.mean;
    printf("%-10s %6.2f %12.2f %11.2f %12.2f %6.2f%s\n", game->id, plain.mean, plain.busiest,
           compressed.mean, compressed.busiest, ratio,
           target_mark(ratio <= (strcmp(game->id, "invaders") == 0 ? 0.25 : 0.4)));
    fake_transport_close(watchers[0]);
    fake_transport_close(watchers[1]);
}

int main(void)
{
    Hub hub;
    offline_init(&hub, &(HubSettings){.max_clients = 3}, 1);
    demos_open(&hub);
    printf("KB a second to a demo's watcher. The target is a ratio of 0.4, and 0.25 in Invaders.\n"
           "%-10s %6s %12s %11s %12s %6s\n",
           "", "plain", "busiest 10 s", "compressed", "busiest 10 s", "ratio");
    for (int i = 0; i < games_count(); i++)
        measure(&hub, games_at(i));
    arcade_free(&hub);
    return EXIT_SUCCESS;
}
