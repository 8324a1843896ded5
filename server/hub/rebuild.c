#include "server/hub/rebuild.h"

enum { TICKS_PER_SLICE = BLOCK_TICKS / 2 };

void rebuild_begin(Hub *hub, Rebuild *rebuild, const Payer *payer)
{
    Timeline *timeline = &rebuild->timeline;
    int ticks;
    const Timeline *relative = accounts_find_relative(hub, timeline, false, &ticks);
    if (relative)
        input_log_share(&timeline->log, &relative->log);
    rebuild->account = accounts_open(hub, payer, timeline);
    playhead_init(&rebuild->head, timeline);
}

/* It looks each time, because relatives that are being rebuilt together overtake one another. */
bool rebuild_advance(Hub *hub, Rebuild *rebuild)
{
    Timeline *timeline = &rebuild->timeline;
    int ticks;
    const Timeline *relative = accounts_find_relative(hub, timeline, true, &ticks);
    if (ticks > timeline->length) {
        timeline_borrow(timeline, relative, ticks);
        timeline_seek(timeline, &rebuild->head, ticks);
    }
    rebuild->damaged |= !timeline_catch_up(timeline, &rebuild->head, TICKS_PER_SLICE);
    return timeline->length == timeline->log.length;
}

void rebuild_free(Hub *hub, Rebuild *rebuild)
{
    playhead_free(&rebuild->head);
    timeline_free(&rebuild->timeline);
    accounts_close(hub, rebuild->account);
    rebuild->account = NULL;
}
