#include "tests/support/rewinding_pilot.h"

#include <stdlib.h>

enum { STRIDE = 10 };         /* in ticks: how often lives are counted, and the shortest rewind */
enum { SAME_SPOT = 30 };      /* setbacks this few ticks apart are the same one again */
enum { SHAKE_PERCENT = 30 };  /* of random input, just after a rewind */
enum { TRIES_PER_TICK = 50 }; /* on average, before it gives up */

typedef struct {
    int tick, repeats;
} Setback;

/* The sum of every "lives" in the lists that the game describes. */
static int count_lives(const RandomRun *run)
{
    cJSON *fields = cJSON_CreateObject();
    run->timeline.setup.game->describe(run->head.state, fields);
    int lives = 0;
    for (const cJSON *list = fields->child; list; list = list->next) {
        for (const cJSON *item = list->child; item; item = item->next) {
            int number;
            if (random_run_read_int(item, "lives", &number))
                lives += number;
        }
    }
    cJSON_Delete(fields);
    return lives;
}

/* Goes further back each time that the same setback comes again. */
static void retry(RandomRun *run, Setback *last)
{
    int tick = run->head.tick;
    *last = (Setback){tick, abs(tick - last->tick) <= SAME_SPOT ? last->repeats + 1 : 1};
    timeline_seek(&run->timeline, &run->head, tick - STRIDE * last->repeats);
    timeline_truncate(&run->timeline, run->head.tick);
    run->random_percent = max_int(run->random_percent, SHAKE_PERCENT);
}

bool rewinding_pilot_play_to(RandomRun *run, int ticks)
{
    int usual_percent = run->random_percent;
    int lives = count_lives(run);
    Setback last = {0};
    for (int tries = 0; run->head.tick < ticks && tries < TRIES_PER_TICK * ticks; tries++) {
        bool ended = !random_run_step(run);
        run->random_percent = max_int(usual_percent, run->random_percent - 1);
        if (!ended && run->head.tick % STRIDE != 0)
            continue;
        if (ended || count_lives(run) < lives)
            retry(run, &last);
        lives = count_lives(run);
    }
    run->random_percent = usual_percent;
    return run->head.tick >= ticks;
}
