#include "server/relay/follower.h"

bool follower_waits(const Follower *follower)
{
    return follower->mirror && !follower->mirror->loaded;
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

void follower_attach(Follower *follower, Mirror *mirror, View view)
{
    follower_detach(follower);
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
    viewer_attach(&follower->viewer, &follower->mirror->stage);
    if (!follower->viewer.outlet->behind)
        follower_catch_up(follower);
    follower->events->shown(follower);
}
