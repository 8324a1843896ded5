#include "server/stage/playback.h"

enum {
    CATCHING_UP_SPEED = 4 * NORMAL_SPEED,
    /* The time between a review's steps grows by one step for each this many reviews. */
    REVIEWS_PER_STEP = 128,
    MAX_WAIT_STEPS = 6,
};

/* A crowd's steps queue behind all other work, and one that is late only goes further. */
static void await_step(Aside *review)
{
    const Stage *stage = review->viewer->stage;
    const Motion *motion = &review->motion;
    Agenda *agenda = review->feed.shared->agenda;
    if (!motion->speed) {
        agenda_cancel(agenda, &review->step);
        return;
    }
    int steps = min_int(1 + stage->reviews.count / REVIEWS_PER_STEP, MAX_WAIT_STEPS);
    Time gap = steps * SECOND * NORMAL_SPEED /
               speed_step_rate(viewer_timeline(review->viewer), motion->speed);
    agenda_at(agenda, &review->step,
              agenda->now + (gap + 1) - (agenda->now - motion->from_time) % (gap + 1));
}

static void set_motion(Aside *review, int tick, Motion motion)
{
    timeline_seek(viewer_timeline(review->viewer), &review->head, tick);
    review->motion = motion;
    review->motion.from_tick = review->head.tick;
    review->motion.from_time = review->feed.shared->agenda->now;
}

/* Whether it is at the end of a game of which everyone else sees an earlier tick. */
static bool ends_elsewhere(const Aside *review)
{
    const Stage *stage = review->viewer->stage;
    return !review->kept.setup.game && stage->head->tick != review->head.tick &&
           timeline_outcome(stage->timeline, &review->head).status != GAME_PLAYING;
}

/* Returns whether it has caught up. */
static bool move_on(Aside *review)
{
    const Stage *stage = review->viewer->stage;
    const Timeline *timeline = viewer_timeline(review->viewer);
    Motion motion = review->motion;
    int due =
        motion.from_tick +
        speed_ticks_in(timeline, motion.speed, review->feed.shared->agenda->now - motion.from_time);
    if (motion.rejoins && due >= (review->kept.setup.game ? timeline->length : stage->head->tick))
        return true;
    if (motion.again_to && due >= motion.again_to) {
        set_motion(review, motion.again_to,
                   (Motion){motion.speed_after, .rejoins = motion.rejoins});
        return false;
    }
    timeline_seek(timeline, &review->head, due);
    if (due >= timeline->length && ends_elsewhere(review))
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
    feed_publish(&review->feed, NEWS_ANYTHING);
}

static void review_from(Viewer *viewer, int tick, Motion motion)
{
    Aside *review = viewer_open_review(viewer);
    set_motion(review, tick, motion);
    review->step.run = on_step;
    await_step(review);
    viewer_show_review(viewer);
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
