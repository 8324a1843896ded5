#include "server/stage/stage.h"

#include <stdlib.h>

#define REVIEW_DELAY (SECOND / 4)

static const Timeline *timeline_of(const Aside *aside)
{
    return aside->kept.setup.game ? &aside->kept : aside->viewer->stage->timeline;
}

static Aside *aside_at(Link *link)
{
    return CONTAINER_OF(link, Aside, link);
}

static Agenda *agenda_of(const Stage *stage)
{
    return stage->feed.shared->agenda;
}

static void paint_present(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Stage *stage = CONTAINER_OF(feed, Stage, feed);
    Scene scene = stage->scene(stage);
    scene_paint(&scene, stage->timeline, stage->head, frame, screen, state);
}

static void paint_aside(const Aside *aside, const Scene *scene, Frame *frame, bool screen,
                        bool state)
{
    scene_paint(scene, timeline_of(aside), &aside->head, frame, screen, state);
    frame->info.length = max_int(frame->info.length, frame->info.tick);
}

static void paint_review(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Aside *review = CONTAINER_OF(feed, Aside, feed);
    const Stage *stage = review->viewer->stage;
    Scene scene = stage->scene(stage);
    bool at_end = review->head.tick == timeline_of(review)->length && !review->motion.speed;
    scene.info.mode = MODE_REVIEW;
    scene.info.lead_in = false;
    scene.info.speed = review->motion.speed;
    scene.info.again = review->motion.again_to || review->motion.rejoins;
    if (!at_end || scene.info.phase != PHASE_OVER || review->kept.setup.game)
        scene.notice = NULL;
    paint_aside(review, &scene, frame, screen, state);
    if (at_end && !scene.notice)
        frame->notice = frame_new_notice(NOTICE_PAUSE, "PAUSE, only for you");
}

/* Returns how many of those ticks leave the game going. */
static int play_ahead(Aside *aside, int ticks)
{
    const Stage *stage = aside->viewer->stage;
    playhead_copy(&aside->head, stage->head, stage->timeline);
    for (int i = 0; i < ticks; i++) {
        timeline_try(stage->timeline, &aside->head, aside->forecast.inputs[i]);
        if (timeline_outcome(stage->timeline, &aside->head).status != GAME_PLAYING)
            return i;
    }
    return ticks;
}

const Playhead *forecast_play(Aside *aside)
{
    const Stage *stage = aside->viewer->stage;
    bool goes_on = timeline_outcome(stage->timeline, stage->head).status == GAME_PLAYING;
    int ticks = play_ahead(aside, goes_on ? aside->forecast.ticks : 0);
    if (ticks < aside->forecast.ticks)
        play_ahead(aside, ticks);
    return &aside->head;
}

/* It is played only now, so a picture that is skipped costs no steps. */
static void paint_forecast(Feed *feed, Frame *frame, bool screen, bool state)
{
    Aside *aside = CONTAINER_OF(feed, Aside, feed);
    const Stage *stage = aside->viewer->stage;
    Scene scene = stage->scene(stage);
    forecast_play(aside);
    paint_aside(aside, &scene, frame, screen, state);
}

static void on_reviews_due(Task *task)
{
    Stage *stage = CONTAINER_OF(task, Stage, reviews_due);
    LIST_FOR_EACH (link, &stage->reviews)
        agenda_soon(agenda_of(stage), &aside_at(link)->refresh);
}

void stage_init(Stage *stage, Feeds *feeds, const Timeline *timeline, const Playhead *head,
                Scene (*scene)(const Stage *stage))
{
    *stage = (Stage){timeline, head, scene, .reviews_due = {.run = on_reviews_due}};
    feed_init(&stage->feed, feeds, paint_present);
    stage->feed.is_stages_own = true;
}

void stage_free(Stage *stage)
{
    agenda_cancel(agenda_of(stage), &stage->reviews_due);
    feed_free(&stage->feed);
}

void stage_publish(Stage *stage, News news)
{
    Agenda *agenda = agenda_of(stage);
    feed_publish(&stage->feed, news);
    if (stage->reviews.count > 0 && !agenda_holds(agenda, &stage->reviews_due))
        agenda_at(agenda, &stage->reviews_due, agenda->now + REVIEW_DELAY);
}

void stage_repaint(Stage *stage)
{
    stage_publish(stage, NEWS_ANYTHING);
    LIST_FOR_EACH (link, &stage->forecasts)
        feed_publish(&aside_at(link)->feed, NEWS_ANYTHING);
}

void stage_broadcast(Stage *stage, const Buffer *line)
{
    feed_broadcast(&stage->feed, line);
    LIST_FOR_EACH (link, &stage->reviews)
        feed_broadcast(&aside_at(link)->feed, line);
    LIST_FOR_EACH (link, &stage->forecasts)
        feed_broadcast(&aside_at(link)->feed, line);
}

/* A player tries again within a second of a loss, which is just when others want to see it. */
static bool keeps_tries(const Stage *stage)
{
    Scene scene = stage->scene(stage);
    return scene.info.showing[0] && !scene.is_borrowed;
}

void stage_add_tiles(Stage *stage, const TileLines *news)
{
    feed_add_tiles(&stage->feed, news);
    LIST_FOR_EACH (link, &stage->reviews)
        feed_add_tiles(&aside_at(link)->feed, news);
}

void stage_cut(Stage *stage, int tick)
{
    bool keeps = tick < 0 && stage->reviews.first && keeps_tries(stage);
    LIST_FOR_EACH (link, &stage->reviews) {
        Aside *review = aside_at(link);
        if (review->kept.setup.game || review->head.tick <= tick)
            continue;
        if (keeps)
            timeline_copy(&review->kept, stage->timeline, stage->timeline->length);
        else
            viewer_return(review->viewer);
    }
}

void stage_start_afresh(Stage *stage)
{
    stage->edition++;
    LIST_FOR_EACH (link, &stage->forecasts) {
        Aside *aside = aside_at(link);
        playhead_free(&aside->head);
        playhead_init(&aside->head, stage->timeline);
        aside->forecast.ticks = 0;
        feed_start_afresh(&aside->feed);
    }
    feed_start_afresh(&stage->feed);
}

static void on_refresh(Task *task)
{
    feed_publish(&CONTAINER_OF(task, Aside, refresh)->feed, NEWS_ANYTHING);
}

static Aside *aside_new(Viewer *viewer, List *list, FeedPainter *paint)
{
    Aside *aside = must_alloc(sizeof *aside);
    *aside = (Aside){viewer, .refresh = {.run = on_refresh}};
    playhead_init(&aside->head, viewer->stage->timeline);
    feed_init(&aside->feed, viewer->stage->feed.shared, paint);
    aside->feed.tiles = viewer->stage->feed.tiles;
    list_append(list, &aside->link);
    return aside;
}

static void aside_free(Aside *aside, List *list)
{
    agenda_cancel(aside->feed.shared->agenda, &aside->refresh);
    agenda_cancel(aside->feed.shared->agenda, &aside->step);
    if (aside->kept.setup.game)
        timeline_free(&aside->kept);
    list_remove(list, &aside->link);
    feed_free(&aside->feed);
    playhead_free(&aside->head);
    free(aside);
}

static bool relay_foresees(const Viewer *viewer)
{
    return viewer->outlet && viewer->outlet->remote && !viewer->outlet->relay_failed;
}

void viewer_attach(Viewer *viewer, Stage *stage)
{
    Aside *aside = viewer->review || relay_foresees(viewer) ? viewer->review : viewer->forecast;
    viewer->stage = stage;
    stage->viewers += !viewer->reader.feed;
    reader_detach(&viewer->reader);
    reader_attach(&viewer->reader, aside ? &aside->feed : &stage->feed, viewer->outlet,
                  viewer->view, viewer->prompt);
}

static void set_relayed(Viewer *viewer, int tick)
{
    viewer->stage->relayed_reviews += (tick >= 0) - (viewer->relayed > 0);
    viewer->relayed = tick + 1;
}

void viewer_detach(Viewer *viewer)
{
    if (viewer->reader.feed)
        viewer->stage->viewers--;
    reader_detach(&viewer->reader);
    if (viewer->review)
        aside_free(viewer->review, &viewer->stage->reviews);
    viewer->review = NULL;
    if (viewer->relayed)
        set_relayed(viewer, -1);
    viewer->stage = viewer->home ? viewer->home : viewer->stage;
    viewer->home = NULL;
}

void viewer_flush(Viewer *viewer)
{
    if (viewer->reader.feed && !viewer->outlet->behind)
        reader_flush(&viewer->reader);
}

void viewer_move(Viewer *viewer, Stage *stage)
{
    bool is_attached = viewer->reader.feed;
    if (viewer->stage == stage) {
        viewer->home = NULL;
        return;
    }
    viewer_flush(viewer);
    viewer_detach(viewer);
    viewer->stage = stage;
    if (is_attached)
        viewer_attach(viewer, stage);
}

void viewer_visit(Viewer *viewer, Stage *stage)
{
    Stage *home = viewer->stage;
    if (stage == home)
        return;
    viewer_move(viewer, stage);
    viewer->home = home;
}

void viewer_set_prompt(Viewer *viewer, bool prompt)
{
    viewer->prompt = prompt;
    reader_set_prompt(&viewer->reader, prompt);
}

bool viewer_is_reviewing(const Viewer *viewer)
{
    return viewer->review || viewer->relayed;
}

const Timeline *viewer_timeline(const Viewer *viewer)
{
    return viewer->review ? timeline_of(viewer->review) : viewer->stage->timeline;
}

int viewer_tick(const Viewer *viewer)
{
    if (viewer->relayed)
        return min_int(viewer->relayed - 1, viewer->stage->timeline->length);
    return viewer->review ? viewer->review->head.tick : viewer->stage->head->tick;
}

/* Chat and events may still wait in the feed that they leave. */
static void switch_feed(Viewer *viewer)
{
    viewer_flush(viewer);
    viewer_attach(viewer, viewer->stage);
    viewer_flush(viewer);
}

Aside *viewer_open_review(Viewer *viewer)
{
    if (!viewer->review) {
        viewer->review = aside_new(viewer, &viewer->stage->reviews, paint_review);
        viewer->review->feed.stays_plain = true;
        viewer->review->step.priority = PRIORITY_LOW;
    }
    return viewer->review;
}

void viewer_show_review(Viewer *viewer)
{
    if (viewer->reader.feed == &viewer->review->feed)
        feed_publish(&viewer->review->feed, NEWS_ANYTHING);
    else
        switch_feed(viewer);
}

void viewer_seek(Viewer *viewer, int tick)
{
    Aside *review = viewer_open_review(viewer);
    timeline_seek(timeline_of(review), &review->head, tick);
    review->motion = (Motion){0};
    agenda_cancel(agenda_of(viewer->stage), &review->step);
    viewer_show_review(viewer);
}

void viewer_return(Viewer *viewer)
{
    if (!viewer->review)
        return;
    viewer_flush(viewer);
    viewer_detach(viewer);
    viewer_attach(viewer, viewer->stage);
    viewer->returned(viewer);
}

void viewer_note_relayed(Viewer *viewer, int tick)
{
    set_relayed(viewer, tick);
    if (tick >= 0 || !viewer->home || viewer->review)
        return;
    viewer_move(viewer, viewer->home);
    viewer_flush(viewer);
}

static void tell_relay(const Viewer *viewer, const Forecast *forecast)
{
    if (viewer->reader.feed && viewer->reader.remote && !viewer->reader.missed)
        viewer->outlet->remote->foresee(&viewer->reader, forecast);
}

void viewer_foresee(Viewer *viewer, const TickInputs inputs[], int ticks, News news)
{
    Stage *stage = viewer->stage;
    bool begins = !viewer->forecast;
    if (begins)
        viewer->forecast = aside_new(viewer, &stage->forecasts, paint_forecast);
    Forecast *forecast = &viewer->forecast->forecast;
    forecast->ticks = ticks;
    memcpy(forecast->inputs, inputs, ticks * sizeof(TickInputs));
    if (relay_foresees(viewer))
        tell_relay(viewer, forecast);
    else if (begins && viewer->reader.feed == &stage->feed)
        switch_feed(viewer);
    else
        feed_publish(&viewer->forecast->feed, news);
}

void viewer_end_forecast(Viewer *viewer)
{
    Aside *aside = viewer->forecast;
    if (!aside)
        return;
    tell_relay(viewer, NULL);
    viewer->forecast = NULL;
    if (viewer->reader.feed == &aside->feed)
        switch_feed(viewer);
    aside_free(aside, &viewer->stage->forecasts);
}
