#include "tests/support/offline.h"

#include "common/rng.h"

static int64_t calendar(void)
{
    enum { NEW_YEAR_2025 = 1735689600 };
    return NEW_YEAR_2025;
}

void offline_init(Hub *hub, const HubSettings *settings, uint64_t seed)
{
    Rng rng = {seed};
    Secrets secrets = {0};
    for (int i = 0; i < SECRET_KEY_BYTES; i++) {
        secrets.entropy[i] = (uint8_t)rng_next(&rng);
        secrets.token_key[i] = (uint8_t)rng_next(&rng);
    }
    arcade_init(hub, settings, &secrets, calendar);
    hub->agenda.now = 3600 * SECOND; /* a real monotonic clock is never near zero */
}

int offline_run(Hub *hub, Time span, Time task_time)
{
    Agenda *agenda = &hub->agenda;
    int tasks = 0;
    for (Time end = agenda->now + span; agenda->now < end;) {
        if (agenda_run_one(agenda)) {
            agenda->now += task_time;
            tasks++;
        } else {
            agenda->now = agenda_next(agenda) < end ? agenda_next(agenda) : end;
        }
    }
    return tasks;
}
