#include "server/show/moment.h"

#define TIME_TO_SINK_IN (3 * SECOND / 2)

enum { SLOWNESS = 2 };

static int tick_after(const Moment *moment, Time elapsed)
{
    Time from_it = elapsed - (MOMENT_LENGTH - TIME_TO_SINK_IN);
    int hz = timeline_pace_hz(moment->timeline);
    return moment->tick + (int)(from_it * hz / SLOWNESS / SECOND);
}

void moment_paint(const Moment *moment, Frame *frame)
{
    const Timeline *timeline = moment->timeline;
    Scene scene = {.info = {.status = STATUS_PLAYING,
                            .phase = PHASE_RUNNING,
                            .mode = MODE_REPLAY,
                            .board = NO_BOARD},
                   .draws_names = timeline->setup.seats > 1};
    memcpy(scene.names, moment->names, sizeof scene.names);
    Playhead head;
    playhead_init(&head, timeline);
    timeline_seek(timeline, &head, tick_after(moment, moment->elapsed));
    scene_paint(&scene, timeline, &head, frame, true, false);
    playhead_free(&head);
    frame->state = cJSON_CreateObject();
    json_add_text(frame->state, "label", moment->label);
    json_add_text(frame->state, "caption", moment->caption);
    json_add_text(frame->state, "game", timeline->setup.game->id);
    json_add_text(frame->state, "run", moment->run[0] ? moment->run : NULL);
    json_add_int(frame->state, "last_tick",
                 min_int(tick_after(moment, MOMENT_LENGTH), timeline->length));
}
