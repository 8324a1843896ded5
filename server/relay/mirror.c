#include "server/relay/mirror.h"

#include <stdlib.h>
#include <string.h>

#define REVIEW_DELAY (SECOND / 4)
#define STALE_BANNER " NO SIGNAL: waiting for the server "

enum { BANNER_INK = 16, BANNER_PAPER = 220 };

/* The banner is in the picture itself, so that every client shows it. */
void mirror_paint(const Mirror *mirror, const Playhead *head, Frame *frame, bool screen, bool state)
{
    Scene scene = scene_from_frame(&mirror->scene);
    scene_paint(&scene, &mirror->timeline, head, mirror->ghost, frame, screen, state);
    if (screen && mirror->stale)
        canvas_text(&frame->canvas, max_int(0, frame->canvas.width - (int)strlen(STALE_BANNER)) / 2,
                    frame->canvas.height / 2, style_on(BANNER_INK, BANNER_PAPER), STALE_BANNER);
}

static void paint_present(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Mirror *mirror = CONTAINER_OF(feed, Mirror, feed);
    mirror_paint(mirror, &mirror->head, frame, screen, state);
}

void mirror_drop_ghost(Mirror *mirror)
{
    ghost_release(mirror->ghost);
    playhead_free(&mirror->ghost_end);
    mirror->ghost = NULL;
}

void mirror_drop_history(Mirror *mirror)
{
    mirror_drop_ghost(mirror);
    playhead_free(&mirror->end);
    playhead_free(&mirror->head);
    timeline_free(&mirror->timeline);
}

void mirror_free_if_unused(Mirror *mirror)
{
    if (!mirror->abandoned || mirror->followers.count > 0)
        return;
    agenda_cancel(mirror->feeds->agenda, &mirror->loading);
    agenda_cancel(mirror->feeds->agenda, &mirror->reviews_due);
    feed_free(&mirror->feed);
    mirror_drop_history(mirror);
    frame_free(&mirror->scene);
    canvas_free(&mirror->scratch);
    buffer_free(&mirror->room_event);
    free(mirror);
}

static void on_reviews_due(Task *task)
{
    Mirror *mirror = CONTAINER_OF(task, Mirror, reviews_due);
    LIST_FOR_EACH (link, &mirror->reviews)
        agenda_soon(mirror->feeds->agenda, &CONTAINER_OF(link, MirrorReview, link)->refresh);
}

void mirror_publish(Mirror *mirror)
{
    Agenda *agenda = mirror->feeds->agenda;
    feed_publish(&mirror->feed);
    if (mirror->reviews.count > 0 && !agenda_holds(agenda, &mirror->reviews_due))
        agenda_at(agenda, &mirror->reviews_due, agenda->now + REVIEW_DELAY);
}

void mirror_set_stale(Mirror *mirror, bool stale)
{
    bool changed = mirror->stale != stale;
    mirror->stale = stale;
    if (changed && mirror->loaded)
        mirror_publish(mirror);
}

void mirror_abandon(Mirror *mirror)
{
    mirror->abandoned = true;
    mirror_free_if_unused(mirror);
}

Mirror *mirror_new(Feeds *feeds, uint32_t id)
{
    Mirror *mirror = must_alloc(sizeof *mirror);
    *mirror = (Mirror){.feeds = feeds,
                       .id = id,

                       .reviews_due = {.run = on_reviews_due}};
    feed_init(&mirror->feed, feeds, paint_present);
    return mirror;
}
