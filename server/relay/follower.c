#include "server/relay/follower.h"

#include <stdlib.h>

static void paint_review(Feed *feed, Frame *frame, bool screen, bool state)
{
    const MirrorReview *review = CONTAINER_OF(feed, MirrorReview, feed);
    mirror_paint(review->follower->mirror, &review->head, frame, screen, state);
    frame->info.mode = MODE_REVIEW;
    frame->info.lead_in = false;
}

static void flush(Follower *follower)
{
    if (!follower->outlet->behind)
        reader_flush(follower->reader);
}

static void look_at(Follower *follower, Feed *feed)
{
    reader_detach(follower->reader);
    reader_attach(follower->reader, feed, follower->outlet, follower->view);
    flush(follower);
}

static void end_review(Follower *follower)
{
    MirrorReview *review = follower->review;
    reader_detach(follower->reader);
    agenda_cancel(follower->mirror->feeds->agenda, &review->refresh);
    list_remove(&follower->mirror->reviews, &review->link);
    feed_free(&review->feed);
    playhead_free(&review->head);
    free(review);
    follower->review = NULL;
    follower->events->returned(follower);
}

static void on_refresh(Task *task)
{
    feed_publish(&CONTAINER_OF(task, MirrorReview, refresh)->feed);
}

void follower_seek(Follower *follower, int tick)
{
    Mirror *mirror = follower->mirror;
    if (follower->review) {
        timeline_seek(&mirror->timeline, &follower->review->head, tick);
        feed_publish(&follower->review->feed);
        return;
    }
    MirrorReview *review = follower->review = must_alloc(sizeof *review);
    *review = (MirrorReview){.follower = follower, .refresh = {.run = on_refresh}};
    playhead_init(&review->head, &mirror->timeline);
    timeline_seek(&mirror->timeline, &review->head, tick);
    feed_init(&review->feed, mirror->feeds, paint_review);
    review->feed.stays_plain = true;
    list_append(&mirror->reviews, &review->link);
    flush(follower);
    look_at(follower, &review->feed);
}

void follower_return(Follower *follower)
{
    if (!follower->review)
        return;
    flush(follower);
    end_review(follower);
    look_at(follower, &follower->mirror->feed);
}

int follower_tick(const Follower *follower)
{
    return follower->review ? follower->review->head.tick : follower->mirror->head.tick;
}

bool follower_waits(const Follower *follower)
{
    return follower->mirror && !follower->mirror->loaded;
}

void follower_catch_up(Follower *follower)
{
    const Mirror *mirror = follower->mirror;
    if (follower->reader->feed && follower->reader->missed && mirror->room_event.size)
        follower->outlet->write(follower->outlet, mirror->room_event.bytes,
                                mirror->room_event.size);
    reader_flush(follower->reader);
}

void follower_let_go(Follower *follower)
{
    if (follower->review)
        end_review(follower);
    reader_detach(follower->reader);
    list_remove(&follower->mirror->followers, &follower->link);
    follower->mirror = NULL;
}

void follower_detach(Follower *follower)
{
    Mirror *mirror = follower->mirror;
    if (!mirror)
        return;
    flush(follower);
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
    follower->view = view;
    list_append(&mirror->followers, &follower->link);
    if (mirror->loaded)
        look_at(follower, &mirror->feed);
}

void followers_return_after(Mirror *mirror, int tick)
{
    LIST_FOR_EACH (link, &mirror->reviews) {
        MirrorReview *review = CONTAINER_OF(link, MirrorReview, link);
        if (review->head.tick > tick)
            follower_return(review->follower);
    }
}

void follower_show(Follower *follower)
{
    reader_attach(follower->reader, &follower->mirror->feed, follower->outlet, follower->view);
    if (!follower->outlet->behind)
        follower_catch_up(follower);
    follower->events->shown(follower);
}
