/* What a frame shows that doesn't follow from the history. With a timeline, it is all that a
 * picture needs, so a room and a relay's copy of it paint with the same code. */
#pragma once

#include "server/history/ghost.h"

typedef struct {
    FrameInfo info; /* but for the tick, the scores and all else that a timeline gives */
    bool ready, is_party;
    const char *names[MAX_SEATS]; /* to draw, or NULL */
} Scene;

FrameInfo scene_info(const Scene *scene, const Timeline *timeline, const Playhead *head);
/* A FeedPainter's work for that place. `ghost` may be NULL. */
void scene_paint(const Scene *scene, const Timeline *timeline, const Playhead *head, Ghost *ghost,
                 Frame *frame, bool screen, bool state);

/* A scene travels as a frame without a picture. The one that is read points into the frame. */
Frame scene_to_frame(const Scene *scene);
Scene scene_from_frame(const Frame *frame);
