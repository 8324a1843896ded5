#include "server/stage/scene.h"

static void add_latest(LatestTicks *moments, const Milestones *milestones)
{
    int count = min_int(milestones->count, MAX_LATEST_TICKS);
    for (int i = 0; i < count; i++)
        moments->ticks[i] = milestones->ticks[milestones->count - count + i];
}

FrameInfo scene_info(const Scene *scene, const Timeline *timeline, const Playhead *head)
{
    GameOutcome outcome = timeline_outcome(timeline, head);
    FrameInfo info = scene->info;
    info.tick = head->tick;
    info.length = timeline->length;
    info.hz = timeline_hz(timeline);
    info.status = scene->ready ? STATUS_READY : outcome_status(&outcome);
    info.winner = outcome.winner;
    info.seats = timeline->setup.seats;
    for (int seat = 0; seat < info.seats; seat++) {
        info.scores[seat] = outcome.scores[seat];
        if (scene->is_party && outcome.status == GAME_PLAYING)
            info.out |= (unsigned)outcome.out[seat] << seat;
    }
    add_latest(&info.deaths, &timeline->deaths);
    add_latest(&info.levels, &timeline->levels);
    return info;
}

static void draw(const Scene *scene, const Game *game, const void *state, Canvas *canvas)
{
    canvas->names = scene->is_party ? scene->names : NULL;
    game->draw(state, canvas);
    if (scene->ready && game->draw_ready)
        game->draw_ready(state, canvas);
    canvas->names = NULL;
}

void scene_paint(const Scene *scene, const Timeline *timeline, const Playhead *head, Ghost *ghost,
                 Frame *frame, bool screen, bool state)
{
    const Game *game = timeline->setup.game;
    frame->info = scene_info(scene, timeline, head);
    if (screen)
        draw(scene, game, head->state, &frame->canvas);
    if (ghost)
        ghost_paint(ghost, head->tick, frame, screen);
    if (state) {
        frame->state = cJSON_CreateObject();
        game->describe(head->state, frame->state);
    }
}

Frame scene_to_frame(const Scene *scene)
{
    Frame frame = {.info = scene->info, .state = cJSON_CreateObject()};
    cJSON_AddBoolToObject(frame.state, "ready", scene->ready);
    cJSON_AddBoolToObject(frame.state, "party", scene->is_party);
    cJSON *names = cJSON_AddArrayToObject(frame.state, "names");
    for (int seat = 0; seat < MAX_SEATS; seat++)
        cJSON_AddItemToArray(names, scene->names[seat] ? cJSON_CreateString(scene->names[seat])
                                                       : cJSON_CreateNull());
    return frame;
}

Scene scene_from_frame(const Frame *frame)
{
    Scene scene = {
        frame->info, json_true(frame->state, "ready"), json_true(frame->state, "party"), {0}};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        scene.names[seat] =
            cJSON_GetStringValue(cJSON_GetArrayItem(json_get(frame->state, "names"), seat));
    return scene;
}
