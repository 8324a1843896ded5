#include "server/rooms/review.h"

#include "server/rooms/changes.h"
#include "server/rooms/events.h"
#include "server/tables/keys.h"

#include <stdlib.h>

static void paint(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Review *review = CONTAINER_OF(feed, Review, feed);
    room_paint(review->member->room, &review->head, frame, screen, state);
    frame->info.mode = MODE_REVIEW;
    frame->info.lead_in = false;
}

static void on_refresh(Task *task)
{
    feed_publish(&CONTAINER_OF(task, Review, refresh)->feed);
}

static void begin(Member *member, int tick)
{
    Room *room = member->room;
    Review *review = must_alloc(sizeof *review);
    *review = (Review){.member = member, .refresh = {.run = on_refresh}};
    playhead_init(&review->head, &room->run.timeline);
    timeline_seek(&room->run.timeline, &review->head, tick);
    feed_init(&review->feed, &room->context->feeds, paint);
    review->feed.stays_plain = true;
    list_append(&room->reviews, &review->in_room);
    keys_let_go(member);
    reader_flush(&member->reader);
    member->review = review;
    events_new_view(member);
    room_changed(room, CHANGED_AUDIENCE);
}

void review_seek(Member *member, int tick)
{
    if (!member->review) {
        begin(member, tick);
        return;
    }
    timeline_seek(&member->room->run.timeline, &member->review->head, tick);
    feed_publish(&member->review->feed);
}

void review_note_relayed(Member *member, int tick)
{
    member->room->relayed_reviews += (tick >= 0) - member->reviews_at_relay;
    member->reviews_at_relay = tick >= 0;
    member->relayed_tick = tick;
}

void review_discard(Member *member)
{
    if (member->reviews_at_relay)
        review_note_relayed(member, -1);
    Review *review = member->review;
    if (!review)
        return;
    reader_detach(&member->reader);
    agenda_cancel(member->context->agenda, &review->refresh);
    list_remove(&member->room->reviews, &review->in_room);
    feed_free(&review->feed);
    playhead_free(&review->head);
    free(review);
    member->review = NULL;
}

/* Chat and `room` events may still wait in the review's feed. */
static void finish(Member *member)
{
    if (!member->outlet->behind)
        reader_flush(&member->reader);
    review_discard(member);
}

void review_return(Member *member)
{
    if (!member || !member->review)
        return;
    finish(member);
    events_new_view(member);
    room_changed(member->room, CHANGED_AUDIENCE);
}

void reviews_return_after(Room *room, int tick)
{
    LIST_FOR_EACH (link, &room->reviews) {
        Review *review = CONTAINER_OF(link, Review, in_room);
        Member *member = review->member;
        if (review->head.tick > tick) {
            finish(member);
            events_new_view_soon(member);
        }
    }
    room_changed(room, CHANGED_AUDIENCE);
}

static void on_reviews_due(Task *task)
{
    Room *room = CONTAINER_OF(task, Room, reviews_due);
    LIST_FOR_EACH (link, &room->reviews)
        agenda_soon(room->context->agenda, &CONTAINER_OF(link, Review, in_room)->refresh);
}

void reviews_init(Room *room)
{
    room->reviews_due = (Task){.run = on_reviews_due};
}

int review_tick_shown(const Member *member)
{
    const Run *run = &member->room->run;
    if (member->reviews_at_relay)
        return min_int(member->relayed_tick, run->timeline.length);
    return member->review ? member->review->head.tick : run->head.tick;
}
