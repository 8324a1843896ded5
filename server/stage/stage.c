#include "server/stage/stage.h"

#include <stdlib.h>

#define REVIEW_DELAY (SECOND / 4)

enum {
    CATCHING_UP_SPEED = 4 * NORMAL_SPEED,
    /* The time between a review's steps grows by one step for each this many reviews. */
    REVIEWS_PER_STEP = 128,
    MAX_WAIT_STEPS = 6,
};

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

static void paint_aside(Feed *feed, Frame *frame, bool screen, bool state)
{
    const Aside *aside = CONTAINER_OF(feed, Aside, feed);
    const Stage *stage = aside->viewer->stage;
    Scene scene = stage->scene(stage);
    bool is_review = aside == aside->viewer->review;
    bool at_end = aside->head.tick == timeline_of(aside)->length && !aside->motion.speed;
    if (is_review) {
        scene.info.mode = MODE_REVIEW;
        scene.info.lead_in = false;
        scene.info.speed = aside->motion.speed;
        scene.info.again = aside->motion.again_to || aside->motion.rejoins;
        if (!at_end || scene.info.phase != PHASE_OVER || aside->kept.setup.game)
            scene.notice = NULL;
    }
    scene_paint(&scene, timeline_of(aside), &aside->head, frame, screen, state);
    frame->info.length = max_int(frame->info.length, frame->info.tick);
    if (is_review && at_end && !scene.notice)
        frame->notice = frame_new_notice(NOTICE_PAUSE, "PAUSE, only for you");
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

void stage_publish(Stage *stage)
{
    Agenda *agenda = agenda_of(stage);
    feed_publish(&stage->feed);
    if (stage->reviews.count > 0 && !agenda_holds(agenda, &stage->reviews_due))
        agenda_at(agenda, &stage->reviews_due, agenda->now + REVIEW_DELAY);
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
    feed_start_afresh(&stage->feed);
}

static void on_refresh(Task *task)
{
    feed_publish(&CONTAINER_OF(task, Aside, refresh)->feed);
}

static Aside *aside_new(Viewer *viewer, List *list)
{
    Aside *aside = must_alloc(sizeof *aside);
    *aside = (Aside){viewer, .refresh = {.run = on_refresh}};
    playhead_init(&aside->head, viewer->stage->timeline);
    feed_init(&aside->feed, viewer->stage->feed.shared, paint_aside);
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

void viewer_attach(Viewer *viewer, Stage *stage)
{
    Aside *aside = viewer->review ? viewer->review : viewer->forecast;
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

/* A crowd's steps queue behind all other work, and one that is late only goes further. */
static void await_step(Aside *review)
{
    const Stage *stage = review->viewer->stage;
    const Motion *motion = &review->motion;
    Agenda *agenda = agenda_of(stage);
    if (!motion->speed) {
        agenda_cancel(agenda, &review->step);
        return;
    }
    int steps = min_int(1 + stage->reviews.count / REVIEWS_PER_STEP, MAX_WAIT_STEPS);
    Time gap = steps * SECOND * NORMAL_SPEED / speed_step_rate(timeline_of(review), motion->speed);
    agenda_at(agenda, &review->step,
              agenda->now + (gap + 1) - (agenda->now - motion->from_time) % (gap + 1));
}

static void set_motion(Aside *review, int tick, Motion motion)
{
    timeline_seek(timeline_of(review), &review->head, tick);
    review->motion = motion;
    review->motion.from_tick = review->head.tick;
    review->motion.from_time = agenda_of(review->viewer->stage)->now;
}

static bool ends_its_game(const Aside *review)
{
    const Stage *stage = review->viewer->stage;
    return !review->kept.setup.game &&
           (timeline_outcome(stage->timeline, &review->head).status != GAME_PLAYING ||
            (stage->head->tick == review->head.tick &&
             stage->scene(stage).info.phase == PHASE_OVER));
}

/* Returns whether it has caught up. */
static bool move_on(Aside *review)
{
    const Stage *stage = review->viewer->stage;
    const Timeline *timeline = timeline_of(review);
    Motion motion = review->motion;
    int due = motion.from_tick +
              speed_ticks_in(timeline, motion.speed, agenda_of(stage)->now - motion.from_time);
    if (motion.rejoins && due >= (review->kept.setup.game ? timeline->length : stage->head->tick))
        return true;
    if (motion.again_to && due >= motion.again_to) {
        set_motion(review, motion.again_to,
                   (Motion){motion.speed_after, .rejoins = motion.rejoins});
        return false;
    }
    timeline_seek(timeline, &review->head, due);
    if (due >= timeline->length && ends_its_game(review))
        review->motion = (Motion){0};
    return review->motion.speed && due > timeline->length;
}

static void on_step(Task *task)
{
    Aside *review = CONTAINER_OF(task, Aside, step);
    if (move_on(review)) {
        viewer_return(review->viewer);
        return;
    }
    await_step(review);
    feed_publish(&review->feed);
}

static void review_from(Viewer *viewer, int tick, Motion motion)
{
    bool begins = !viewer->review;
    if (begins) {
        viewer->review = aside_new(viewer, &viewer->stage->reviews);
        viewer->review->feed.stays_plain = true;
        viewer->review->step = (Task){.run = on_step, .priority = PRIORITY_LOW};
    }
    set_motion(viewer->review, tick, motion);
    await_step(viewer->review);
    if (begins)
        switch_feed(viewer);
    else
        feed_publish(&viewer->review->feed);
}

void viewer_seek(Viewer *viewer, int tick)
{
    review_from(viewer, tick, (Motion){0});
}

/* One that is under way is left to finish. */
static void play_again(Viewer *viewer, int speed)
{
    const Motion *now = viewer->review ? &viewer->review->motion : NULL;
    int tick = viewer_tick(viewer);
    if (!now || !(now->again_to || now->rejoins))
        review_from(viewer, speed_again_from(viewer_timeline(viewer), tick),
                    (Motion){speed, .again_to = tick, .rejoins = !now,
                             .speed_after = now ? now->speed : CATCHING_UP_SPEED});
}

bool viewer_would_move(const Viewer *viewer, Playback playback)
{
    int tick = viewer_tick(viewer);
    if (playback.again)
        return tick > 0;
    return viewer->review || playback.speed < NORMAL_SPEED ||
           tick < viewer->stage->timeline->length;
}

void viewer_play(Viewer *viewer, Playback playback)
{
    if (!viewer_would_move(viewer, playback))
        return;
    if (playback.again)
        play_again(viewer, playback.speed);
    else
        review_from(viewer, viewer_tick(viewer), (Motion){.speed = playback.speed});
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

void viewer_begin_forecast(Viewer *viewer)
{
    Stage *stage = viewer->stage;
    viewer->forecast = aside_new(viewer, &stage->forecasts);
    playhead_copy(&viewer->forecast->head, stage->head, stage->timeline);
    if (viewer->reader.feed == &stage->feed)
        switch_feed(viewer);
}

void viewer_end_forecast(Viewer *viewer)
{
    Aside *forecast = viewer->forecast;
    viewer->forecast = NULL;
    if (viewer->reader.feed == &forecast->feed)
        switch_feed(viewer);
    aside_free(forecast, &viewer->stage->forecasts);
}
