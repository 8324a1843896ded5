/* What a frame shows that doesn't follow from the history. With a timeline, it is all that a
 * picture needs, so a table and a relay's copy of it paint with the same code. */
#pragma once

#include "server/history/ghost.h"

typedef struct {
    FrameInfo info; /* but for all that a timeline gives. Its status is `ready` or `playing` */
    const cJSON *notice;
    bool is_party, draws_names;
    bool is_a_final;              /* of a cup */
    bool is_borrowed;             /* from another stage, and it may cut to a third at any time */
    const char *names[MAX_SEATS]; /* NULL for the autopilot, and where nobody knows */
    Ghost *ghost;                 /* these two may be NULL, and don't travel */
    const char *banner;
} Scene;

void scene_fill_info(const Scene *scene, const Timeline *timeline, const Playhead *head,
                     FrameInfo *info);
/* A FeedPainter's work for that place. */
void scene_paint(const Scene *scene, const Timeline *timeline, const Playhead *head, Frame *frame,
                 bool screen, bool state);

/* A scene travels as a frame without a picture. The one that is read points into the frame. */
Frame scene_to_frame(const Scene *scene);
Scene scene_from_frame(const Frame *frame);
