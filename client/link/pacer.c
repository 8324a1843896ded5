#include "client/link/pacer.h"

#include <assert.h>

enum {
    SECOND_MS = 1000,
    BACKLOG_MS = 20,    /* the rest of a backlog is taken to arrive within this */
    BRISK_PERCENT = 90, /* of a tick between frames, so that a delay wears off */
    LATE_PERCENT = 50,  /* the same, while more than one write's worth waits */
};

void pacer_add(Pacer *pacer, const cJSON *frame, int hz, uint64_t now)
{
    assert(pacer->count <= PACER_MAX_FRAMES);
    pacer->waiting[pacer->count++] = cJSON_Duplicate(frame, true);
    pacer->hz = hz;
    if (pacer->count > PACER_MAX_FRAMES)
        pacer->skip_until = now + BACKLOG_MS;
    if (hz <= 0 || now < pacer->skip_until)
        pacer_hurry(pacer);
}

void pacer_hurry(Pacer *pacer)
{
    pacer->hurried = pacer->count;
}

cJSON *pacer_take(Pacer *pacer, uint64_t now)
{
    if (pacer->count == 0 || (!pacer->hurried && now < pacer->due))
        return NULL;
    cJSON *frame = pacer->waiting[0];
    pacer->count--;
    for (int i = 0; i < pacer->count; i++)
        pacer->waiting[i] = pacer->waiting[i + 1];
    int percent = pacer->count > PACER_MAX_FRAMES / 2 ? LATE_PERCENT : BRISK_PERCENT;
    pacer->due = now + (pacer->hurried ? 0 : SECOND_MS * percent / 100 / pacer->hz);
    pacer->hurried -= pacer->hurried > 0;
    return frame;
}

void pacer_clear(Pacer *pacer)
{
    for (int i = 0; i < pacer->count; i++)
        cJSON_Delete(pacer->waiting[i]);
    *pacer = (Pacer){0};
}
