#include "server/relay/follower.h"

bool follower_waits(const Follower *follower)
{
    return follower->mirror && !follower->mirror->loaded;
}

bool follower_only_watches(const Follower *follower)
{
    return follower->mirror && !follower->viewer.prompt;
}

void follower_foresee(Follower *follower, Record *record)
{
    const Mirror *mirror = follower->mirror;
    if (follower_waits(follower))
        buffer_set(&follower->early_forecast, record->bytes, record->size);
    if (!mirror || !mirror->loaded)
        return;
    if (record->size == 0) {
        viewer_end_forecast(&follower->viewer);
        return;
    }
    TickInputs inputs[MAX_LEAD_TICKS];
    int ticks = min_int((int)record_take_wide(record, 1), MAX_LEAD_TICKS);
    memset(inputs, 0, ticks * sizeof *inputs);
    for (int tick = 0; tick < ticks; tick++)
        for (int seat = 0; seat < mirror->timeline.setup.seats; seat++)
            inputs[tick][seat] = input_unpack(record_take_number(record));
    viewer_foresee(&follower->viewer, (const TickInputs *)inputs, ticks, mirror->news);
}

void follower_catch_up(Follower *follower)
{
    Viewer *viewer = &follower->viewer;
    const Mirror *mirror = follower->mirror;
    if (viewer->reader.feed && viewer->reader.missed && mirror->room_event.size)
        viewer->outlet->write(viewer->outlet, mirror->room_event.bytes, mirror->room_event.size);
    reader_flush(&viewer->reader);
}

void follower_let_go(Follower *follower)
{
    bool was_reviewing = follower->viewer.review;
    viewer_detach(&follower->viewer);
    viewer_end_forecast(&follower->viewer);
    buffer_free(&follower->early_forecast);
    if (was_reviewing)
        follower->viewer.returned(&follower->viewer);
    list_remove(&follower->mirror->followers, &follower->link);
    follower->mirror = NULL;
}

void follower_detach(Follower *follower)
{
    Mirror *mirror = follower->mirror;
    if (!mirror)
        return;
    viewer_flush(&follower->viewer);
    follower_let_go(follower);
    mirror_free_if_unused(mirror);
}

void follower_attach(Follower *follower, Mirror *mirror, View view, bool steers)
{
    follower_detach(follower);
    follower->viewer.prompt = steers;
    if (mirror->failure.text[0]) {
        follower->events->failed(follower, mirror->failure.text);
        return;
    }
    follower->mirror = mirror;
    follower->viewer.view = view;
    list_append(&mirror->followers, &follower->link);
    if (mirror->loaded)
        viewer_attach(&follower->viewer, &mirror->stage);
    viewer_flush(&follower->viewer);
}

void follower_show(Follower *follower)
{
    Buffer *early = &follower->early_forecast;
    viewer_attach(&follower->viewer, &follower->mirror->stage);
    follower_foresee(follower, &(Record){.bytes = early->bytes, .size = early->size});
    buffer_free(early);
    if (!follower->viewer.outlet->behind)
        follower_catch_up(follower);
    follower->events->shown(follower);
}
