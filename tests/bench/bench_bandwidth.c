/* The bytes that a watcher of each demo gets, over an hour of simulated time. */
#include "server/games/list.h"
#include "server/hub/demos.h"
#include "tests/bench/targets.h"
#include "tests/support/fake_transport.h"
#include "tests/support/offline.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS = 3600, STRETCH_SECONDS = 10 };

static void measure(Hub *hub, const Game *game)
{
    FakeTransport *watcher = fake_transport_open(hub, "", SIZE_MAX);
    buffer_printf(&watcher->up,
                  "{\"type\":\"hello\",\"protocol\":1}\n{\"type\":\"join\",\"room\":\"demo-%s\"}\n",
                  game->id);
    fake_transport_carry_up(watcher, SIZE_MAX);
    size_t total = 0;
    size_t most = 0;
    for (int seconds = 0; seconds < SECONDS; seconds += STRETCH_SECONDS) {
        offline_run(hub, STRETCH_SECONDS * SECOND, 1);
        total += watcher->down.size;
        most = watcher->down.size > most ? watcher->down.size : most;
        buffer_truncate(&watcher->down, 0);
    }
    double target = strcmp(game->id, "invaders") == 0 ? 6 : 12;
    double mean = (double)total / SECONDS / 1e3;
    double busiest = (double)most / STRETCH_SECONDS / 1e3;
    printf("%-10s %6.2f%s %11.2f%s\n", game->id, mean, target_mark(mean <= target), busiest,
           target_mark(busiest <= target));
    fake_transport_close(watcher);
}

int main(void)
{
    Hub hub;
    offline_init(&hub, &(HubSettings){.max_clients = 1}, 1);
    demos_open(&hub);
    printf("KB a second to a demo's watcher. The targets are 6 in Invaders, and 12 in all.\n"
           "%-10s %6s %12s\n",
           "", "mean", "busiest 10 s");
    for (int i = 0; i < games_count(); i++)
        measure(&hub, games_at(i));
    arcade_free(&hub);
    return EXIT_SUCCESS;
}
