#include "server/relay/mirror_update.h"

#include "server/base/log.h"
#include "server/history/packing.h"
#include "server/relay/checksum.h"
#include "server/relay/follower.h"

#include <stdio.h>
#include <string.h>

/* Nothing more of this run is painted. */
static void fail(Mirror *mirror, const char *why)
{
    problem_set(&mirror->failure,
                "this relay can't show the room, since %s; connect to the server itself", why);
    log_line("can't show a room, since %s; this relay must be the same version as the server", why);
    agenda_cancel(mirror->feeds->agenda, &mirror->loading);
    mirror->loaded = false;
    LIST_FOR_EACH (link, &mirror->followers) {
        Follower *follower = CONTAINER_OF(link, Follower, link);
        follower_let_go(follower);
        follower->events->failed(follower, mirror->failure.text);
    }
    mirror_free_if_unused(mirror);
}

/* Plays up to that many of the inputs that have come. The ghost only has to keep ahead of a
 * forecast. */
static bool play(Mirror *mirror, int ticks)
{
    Timeline *ghost = mirror->ghost ? &mirror->ghost->timeline : NULL;
    return timeline_catch_up(&mirror->timeline, &mirror->end, ticks) &&
           (!ghost || timeline_catch_up(ghost, &mirror->ghost_end,
                                        mirror->timeline.length + MAX_LEAD_TICKS - ghost->length));
}

static bool agrees(Mirror *mirror)
{
    Canvas *scratch = mirror->checks_picture ? &mirror->feeds->spare.canvas : NULL;
    if (mirror->shown_tick == mirror->end.tick)
        playhead_copy(&mirror->head, &mirror->end, &mirror->timeline);
    timeline_seek(&mirror->timeline, &mirror->head, mirror->shown_tick);
    return mirror->head.tick == mirror->shown_tick &&
           checksum_of_tick(&mirror->timeline, &mirror->head, scratch) == mirror->checksum;
}

static void show(Mirror *mirror)
{
    stage_publish(&mirror->stage, mirror->news);
    if (mirror->loaded)
        return;
    mirror->loaded = true;
    LIST_FOR_EACH (link, &mirror->followers)
        follower_show(CONTAINER_OF(link, Follower, link));
}

/* A long history is loaded a little at a time, so that other rooms go on meanwhile. */
static void advance(Task *task)
{
    Mirror *mirror = CONTAINER_OF(task, Mirror, loading);
    bool legal = play(mirror, mirror->loaded ? MAX_RUN_TICKS : mirror->ticks_per_slice);
    if (legal && mirror->timeline.length < mirror->timeline.log.length)
        agenda_soon(mirror->feeds->agenda, task);
    else if (legal && agrees(mirror))
        show(mirror);
    else
        fail(mirror, "its game has come out differently from the server's");
}

static bool take_setup(Mirror *mirror, const Record *record, Problem *problem)
{
    cJSON *fields = json_parse(record->bytes, record->size, MAX_JSON_DEPTH, &(JsonError){0});
    snprintf(mirror->room, sizeof mirror->room, "%s", json_text(fields, "room", ""));
    Setup setup;
    bool playable = setup_from_json(&setup, fields, problem);
    cJSON_Delete(fields);
    if (!playable)
        return false;
    stage_cut(&mirror->stage, -1);
    mirror_drop_history(mirror);
    timeline_init(&mirror->timeline, &setup);
    playhead_init(&mirror->end, &mirror->timeline);
    playhead_init(&mirror->head, &mirror->timeline);
    stage_start_afresh(&mirror->stage);
    return true;
}

static bool read_inputs(Timeline *timeline, const Record *record)
{
    return packing_read(&timeline->log, timeline->setup.game, (const uint8_t *)record->bytes,
                        record->size);
}

static bool take_ghost(Mirror *mirror, Record *record)
{
    mirror_drop_ghost(mirror);
    if (record->size == 0)
        return true;
    Ghost *ghost = mirror->ghost = must_alloc(sizeof *ghost);
    ghost->holders = 1;
    ghost->seat = (int)(record_take_number(record) % mirror->timeline.setup.seats);
    for (size_t size = 0;
         size < NAME_SIZE - 1 && (ghost->name[size] = (char)record_take_wide(record, 1));)
        size++;
    timeline_init(&ghost->timeline, &mirror->timeline.setup);
    playhead_init(&ghost->head, &ghost->timeline);
    playhead_init(&mirror->ghost_end, &ghost->timeline);
    return read_inputs(&ghost->timeline, record);
}

static bool take_scene(Mirror *mirror, const Record *record)
{
    cJSON *message = json_parse(record->bytes, record->size, MAX_JSON_DEPTH, &(JsonError){0});
    bool follows = frame_apply(&mirror->scene_frame, message);
    mirror->scene = scene_from_frame(&mirror->scene_frame);
    cJSON_Delete(message);
    return follows;
}

static void cut(Mirror *mirror, int kept)
{
    Timeline *timeline = &mirror->timeline;
    if (kept >= timeline->length) {
        input_log_truncate(&timeline->log, kept);
        return;
    }
    stage_cut(&mirror->stage, kept > 0 ? kept : -1);
    timeline_truncate(timeline, kept);
    timeline_seek(timeline, &mirror->end, kept);
    timeline_seek(timeline, &mirror->head, mirror->head.tick);
}

static bool take_ticks(Mirror *mirror, Record *record)
{
    mirror->checks_picture = record_take_wide(record, 1) & TICKS_CHECK_PICTURE;
    uint32_t kept = record_take_number(record);
    uint32_t shown = record_take_number(record);
    mirror->checksum = record_take_number(record);
    if (kept > (uint32_t)mirror->timeline.log.length || shown > MAX_RUN_TICKS)
        return false;
    mirror->shown_tick = (int)shown;
    cut(mirror, (int)kept);
    return read_inputs(&mirror->timeline, record);
}

static void take_event(Mirror *mirror, const Record *record)
{
    Buffer line = {0};
    buffer_add(&line, record->bytes, record->size);
    stage_broadcast(&mirror->stage, &line);
    for (Link *link = mirror->loaded ? NULL : mirror->followers.first; link; link = link->next) {
        Follower *follower = CONTAINER_OF(link, Follower, link);
        follower->events->missed(follower, &line);
    }
    if (protocol_line_is(line.bytes, line.size, "room"))
        buffer_set(&mirror->room_event, line.bytes, line.size);
    buffer_free(&line);
}

static void take_tiles(Mirror *mirror, const Record *record)
{
    Buffer lines = {0};
    TileLines news = {0};
    if (decompressor_feed(&mirror->tile_stream, record->bytes, record->size, &lines))
        tiles_apply(&mirror->tiles, &lines, &news);
    else
        decompressor_free(&mirror->tile_stream);
    stage_add_tiles(&mirror->stage, &news);
    tile_lines_free(&news);
    buffer_free(&lines);
}

static Record record_of(const Buffer *held)
{
    return (Record){.bytes = buffer_text(held), .size = held->size};
}

/* False if it can't be shown. */
static bool take_held(Mirror *mirror, Problem *problem)
{
    Record setup = record_of(&mirror->next_setup);
    Record ghost = record_of(&mirror->next_ghost);
    Record scene = record_of(&mirror->next_scene);
    return (!setup.size || take_setup(mirror, &setup, problem)) &&
           (!mirror->has_next_ghost || take_ghost(mirror, &ghost)) &&
           (!scene.size || take_scene(mirror, &scene));
}

static void drop_held(Mirror *mirror)
{
    buffer_free(&mirror->next_setup);
    buffer_free(&mirror->next_ghost);
    buffer_truncate(&mirror->next_scene, 0);
    mirror->has_next_ghost = false;
}

/* A new setup begins everything afresh, so a copy that has failed gets another chance with it. */
static void take_update(Mirror *mirror, Record *ticks)
{
    if (mirror->failure.text[0] && !mirror->next_setup.size) {
        drop_held(mirror);
        return;
    }
    mirror->failure.text[0] = '\0';
    Problem problem;
    problem.text[0] = '\0';
    bool sound = take_held(mirror, &problem) && take_ticks(mirror, ticks);
    drop_held(mirror);
    mirror->loading.run = advance;
    if (!sound)
        fail(mirror, problem.text[0] ? problem.text : "what the server sent makes no sense here");
    else if (!agenda_holds(mirror->feeds->agenda, &mirror->loading))
        advance(&mirror->loading);
}

bool mirror_is_tick(const Record *record)
{
    return record->kind == RECORD_TICKS && record->size > 0 && *record->bytes & TICKS_GO_ON;
}

/* Loading and painting go on between two records, and must never see half of an update. */
void mirror_update(Mirror *mirror, Record *record, bool is_late)
{
    if (record->kind == RECORD_SETUP) {
        buffer_set(&mirror->next_setup, record->bytes, record->size);
    } else if (record->kind == RECORD_GHOST) {
        buffer_set(&mirror->next_ghost, record->bytes, record->size);
        mirror->has_next_ghost = true;
    } else if (record->kind == RECORD_SCENE) {
        buffer_set(&mirror->next_scene, record->bytes, record->size);
    } else if (record->kind == RECORD_TICKS) {
        mirror->news = !mirror_is_tick(record) ? NEWS_ANYTHING
                       : is_late               ? NEWS_LATE_TICK
                                               : NEWS_TICK;
        take_update(mirror, record);
    } else if (record->kind == RECORD_EVENT) {
        take_event(mirror, record);
    } else if (record->kind == RECORD_TILES) {
        take_tiles(mirror, record);
    }
}
