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
static int count_lives(const Trial *trial)
{
    cJSON *fields = cJSON_CreateObject();
    trial->timeline.setup.game->describe(trial->head.state, fields);
    int lives = 0;
    for (const cJSON *list = fields->child; list; list = list->next) {
        for (const cJSON *item = list->child; item; item = item->next) {
            int number;
            if (trial_read_int(item, "lives", &number))
                lives += number;
        }
    }
    cJSON_Delete(fields);
    return lives;
}

/* Goes further back each time that the same setback comes again. */
static void retry(Trial *trial, Setback *last)
{
    int tick = trial->head.tick;
    *last = (Setback){tick, abs(tick - last->tick) <= SAME_SPOT ? last->repeats + 1 : 1};
    timeline_seek(&trial->timeline, &trial->head, tick - STRIDE * last->repeats);
    timeline_truncate(&trial->timeline, trial->head.tick);
    trial->random_percent = max_int(trial->random_percent, SHAKE_PERCENT);
}

bool stubborn_play_to(Trial *trial, int ticks)
{
    int usual_percent = trial->random_percent;
    int lives = count_lives(trial);
    Setback last = {0};
    for (int tries = 0; trial->head.tick < ticks && tries < TRIES_PER_TICK * ticks; tries++) {
        bool ended = !trial_step(trial);
        trial->random_percent = max_int(usual_percent, trial->random_percent - 1);
        if (!ended && trial->head.tick % STRIDE != 0)
            continue;
        if (ended || count_lives(trial) < lives)
            retry(trial, &last);
        lives = count_lives(trial);
    }
    trial->random_percent = usual_percent;
    return trial->head.tick >= ticks;
}
