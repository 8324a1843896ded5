#include "server/stage/scene.h"

#include "server/history/commentary.h"

enum { BANNER_INK = 16, BANNER_PAPER = 220 };

static void add_latest(LatestTicks *moments, const Milestones *milestones)
{
    int count = min_int(milestones->count, MAX_LATEST_TICKS);
    for (int i = 0; i < count; i++)
        moments->ticks[i] = milestones->ticks[milestones->count - count + i];
}

static void add_commentary(FrameInfo *info, const Scene *scene, const Game *game,
                           const Remark *remark)
{
    static const char *const labels[MAX_SEATS] = {"P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8"};
    const char *alone = info->marks & MARK_BOT ? "the autopilot" : "the player";
    const char *names[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++)
        names[seat] = scene->names[seat] ? scene->names[seat]
                      : info->seats > 1  ? labels[seat]
                                         : alone;
    commentary_write(info->commentary, game, remark, names);
}

void scene_fill_info(const Scene *scene, const Timeline *timeline, const Playhead *head,
                     FrameInfo *info)
{
    GameOutcome outcome = timeline_outcome(timeline, head);
    *info = scene->info;
    info->tick = head->tick;
    info->length = timeline->length;
    info->hz = timeline_hz(timeline);
    info->status = info->status == STATUS_READY ? STATUS_READY : outcome_status(&outcome);
    info->winner = outcome.winner;
    info->seats = timeline->setup.seats;
    for (int seat = 0; seat < info->seats; seat++) {
        info->scores[seat] = outcome.scores[seat];
        if (scene->is_party && outcome.status == GAME_PLAYING)
            info->out |= (unsigned)outcome.out[seat] << seat;
    }
    add_latest(&info->deaths, &timeline->deaths);
    add_latest(&info->levels, &timeline->levels);
    add_latest(&info->highlights, &timeline->highlights);
    int hz = timeline_pace_hz(timeline);
    info->cues = story_cues(&head->story, &outcome, head->tick, hz);
    const Remark *remark = story_remark(&head->story, head->tick, hz);
    if (remark && !info->commentary[0])
        add_commentary(info, scene, timeline->setup.game, remark);
}

static void draw(const Scene *scene, const Game *game, const void *state, Canvas *canvas)
{
    canvas->names = scene->draws_names ? scene->names : NULL;
    canvas->is_a_final = scene->is_a_final;
    game->draw(state, canvas);
    if (scene->info.status == STATUS_READY && game->draw_ready)
        game->draw_ready(state, canvas);
    canvas->names = NULL;
    canvas->is_a_final = false;
}

static cJSON *words_for(const Game *game, const void *state)
{
    Buffer text = {0};
    game->put_in_words(state, &text);
    cJSON *words = cJSON_CreateString(buffer_text(&text));
    buffer_free(&text);
    return words;
}

void scene_paint(const Scene *scene, const Timeline *timeline, const Playhead *head, Frame *frame,
                 bool screen, bool state)
{
    const Game *game = timeline->setup.game;
    scene_fill_info(scene, timeline, head, &frame->info);
    if (screen)
        draw(scene, game, head->state, &frame->canvas);
    if (screen && game->put_in_words)
        frame->words = words_for(game, head->state);
    if (scene->ghost)
        ghost_paint(scene->ghost, head->tick, frame, screen);
    if (screen && scene->banner)
        canvas_text(&frame->canvas,
                    max_int(0, frame->canvas.width - (int)strlen(scene->banner)) / 2,
                    frame->canvas.height / 2, style_on(BANNER_INK, BANNER_PAPER), scene->banner);
    frame->notice = scene->notice ? cJSON_Duplicate(scene->notice, true) : NULL;
    if (state) {
        frame->state = cJSON_CreateObject();
        game->describe(head->state, frame->state);
    }
}

Frame scene_to_frame(const Scene *scene)
{
    Frame frame = {.info = scene->info, .state = cJSON_CreateObject()};
    frame.notice = cJSON_Duplicate(scene->notice, true);
    cJSON_AddBoolToObject(frame.state, "party", scene->is_party);
    cJSON_AddBoolToObject(frame.state, "draws_names", scene->draws_names);
    cJSON_AddBoolToObject(frame.state, "final", scene->is_a_final);
    cJSON_AddBoolToObject(frame.state, "borrowed", scene->is_borrowed);
    cJSON *names = cJSON_AddArrayToObject(frame.state, "names");
    for (int seat = 0; seat < scene->info.seats; seat++)
        cJSON_AddItemToArray(names, scene->names[seat] ? cJSON_CreateString(scene->names[seat])
                                                       : cJSON_CreateNull());
    return frame;
}

Scene scene_from_frame(const Frame *frame)
{
    Scene scene = {frame->info, frame->notice, .is_party = json_true(frame->state, "party")};
    scene.draws_names = json_true(frame->state, "draws_names");
    scene.is_a_final = json_true(frame->state, "final");
    scene.is_borrowed = json_true(frame->state, "borrowed");
    for (int seat = 0; seat < MAX_SEATS; seat++)
        scene.names[seat] =
            cJSON_GetStringValue(cJSON_GetArrayItem(json_get(frame->state, "names"), seat));
    return scene;
}
