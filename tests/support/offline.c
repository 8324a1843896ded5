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
    HubSettings whole = *settings;
    whole.max_history = whole.max_history ? whole.max_history : DEFAULT_MAX_HISTORY;
    whole.max_disk = whole.max_disk ? whole.max_disk : DEFAULT_MAX_DISK;
    whole.max_per_address = whole.max_per_address ? whole.max_per_address : DEFAULT_MAX_PER_ADDRESS;
    arcade_init(hub, &whole, &secrets, calendar);
    hub->agenda.now = 3600 * SECOND; /* a real monotonic clock is never near zero */
}

bool offline_run_one(Hub *hub, Time end, Time task_time)
{
    Agenda *agenda = &hub->agenda;
    bool ran = agenda_run_one(agenda);
    if (ran)
        agenda->now += task_time;
    else
        agenda->now = agenda_next(agenda) < end ? agenda_next(agenda) : end;
    return ran;
}

int offline_run(Hub *hub, Time span, Time task_time)
{
    int tasks = 0;
    for (Time end = hub->agenda.now + span; hub->agenda.now < end;)
        tasks += offline_run_one(hub, end, task_time);
    return tasks;
}
