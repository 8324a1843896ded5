#include "tests/sim/truth.h"

#include "proto/frame_fields.h"
#include "server/rooms/cup_notice.h"
#include "server/rooms/events.h"
#include "server/rooms/notice.h"
#include "server/rooms/rights.h"
#include "server/rooms/room.h"
#include "tests/support/require.h"

#include <string.h>

static void play_forecast(const Timeline *timeline, Playhead *head, const Forecast *forecast)
{
    Playhead next;
    playhead_init(&next, timeline);
    playhead_copy(&next, head, timeline);
    for (int i = 0; i < forecast->ticks; i++) {
        timeline_try(timeline, &next, forecast->inputs[i]);
        if (timeline_outcome(timeline, &next).status != GAME_PLAYING)
            break;
        playhead_copy(head, &next, timeline);
    }
    playhead_free(&next);
}

/* Played from tick 0 and painted afresh, so it owes nothing to snapshots, feeds or relays. Only a
 * forecast's inputs are taken as they are. */
static Frame true_frame(const Member *member)
{
    const Table *table = member_table(member);
    const Viewer *viewer = &member->viewer;
    const Timeline *timeline = viewer_timeline(viewer);
    Playhead head;
    playhead_init(&head, timeline);
    while (head.tick < viewer_tick(viewer))
        REQUIRE(timeline_advance(timeline, &head));
    if (viewer->forecast && !viewer_is_reviewing(viewer))
        play_forecast(timeline, &head, &viewer->forecast->forecast);
    Scene scene = table_scene(&table->stage);
    Frame frame = {0};
    scene_paint(&scene, timeline, &head, &frame, viewer->view != VIEW_STATE,
                view_has_state(viewer->view));
    frame.info.length = max_int(frame.info.length, frame.info.tick);
    playhead_free(&head);
    if (viewer_is_reviewing(viewer)) {
        frame.info.mode = MODE_REVIEW;
        frame.info.lead_in = false;
        frame.info.speed = 0;
    }
    return frame;
}

/* Worked out afresh. A reviewer has one only at the last tick. */
static void require_notice(const Frame *seen, const Member *member)
{
    const Room *room = member->room;
    const Table *table = member_table(member);
    const CupTable *own = table == &room->table ? NULL : CONTAINER_OF(table, CupTable, table);
    cJSON *truth = room->cup ? cup_notice_of(room, own) : notice_of(room);
    if (!viewer_is_reviewing(&member->viewer))
        REQUIRE(json_equal(seen->notice, truth));
    else
        REQUIRE((seen->notice != NULL) == (seen->info.tick == seen->info.length));
    cJSON_Delete(truth);
}

/* Takes and deletes an object of the server's, whose numbers can't be compared until parsed. */
static cJSON *as_received(cJSON *object)
{
    Buffer line = {0};
    json_finish_line(&line, object);
    cJSON *parsed = json_parse(line.bytes, line.size, MAX_JSON_DEPTH, &(JsonError){0});
    buffer_free(&line);
    return parsed;
}

/* Byte by byte, since frame_field_differs takes a short cut that is under test here. */
static void require_info(const FrameInfo *seen, const FrameInfo *truth)
{
    for (const FrameField *field = frame_fields; field->name; field++)
        if (memcmp((const char *)seen + field->offset, (const char *)truth + field->offset,
                   field->size) != 0)
            require_fail(__FILE__, __LINE__, field->name);
}

static void require_screen(const Canvas *seen, const Canvas *truth, int seats)
{
    REQUIRE(seen->width == truth->width && seen->height == truth->height);
    for (int i = 0; i < truth->width * truth->height; i++)
        REQUIRE(cell_equal(seen->cells[i], truth->cells[i]));
    REQUIRE(memcmp(seen->focus, truth->focus, seats * sizeof(Point)) == 0);
}

static void require_frame(const Frame *seen, const Member *member)
{
    Frame truth = true_frame(member);
    REQUIRE(seen->whole);
    require_info(&seen->info, &truth.info);
    require_notice(seen, member);
    if (member->viewer.view != VIEW_STATE)
        require_screen(&seen->canvas, &truth.canvas, truth.info.seats);
    if (view_has_state(member->viewer.view)) {
        truth.state = as_received(truth.state);
        REQUIRE(cJSON_Compare(seen->state, truth.state, true));
    }
    frame_free(&truth);
}

static void require_role(const cJSON *you, const Member *member)
{
    REQUIRE(strcmp(json_text(you, "role", ""), role_names[member_seat(member) != NO_SEAT]) == 0);
    REQUIRE(json_int(you, "seat", NO_SEAT) == member_seat(member));
    REQUIRE(json_true(you, "entered") == (member->entrant != NULL));
    REQUIRE(json_true(you, "owner") == (member == member->room->owner));
    REQUIRE(json_true(you, "queued") == (member->place > 0) &&
            json_int(you, "place", 0) == member->place);
    REQUIRE(protocol_words_from_json(right_names, json_get(you, "may")) == rights_of(member));
    REQUIRE(strcmp(json_text(you, "person", ""), member->person->id) == 0);
    REQUIRE(json_true(you, "deputy") == (member == member->room->deputy));
}

/* Every field, but for the status and scores, since a change of those alone is not announced. */
static void require_room(const cJSON *seen, const Room *room)
{
    cJSON *truth = as_received(room_event(room));
    REQUIRE(cJSON_GetArraySize(seen) == cJSON_GetArraySize(truth));
    for (const cJSON *field = truth->child; field; field = field->next)
        if (strcmp(field->string, "status") != 0 && strcmp(field->string, "scores") != 0 &&
            !cJSON_Compare(json_get(seen, field->string), field, true))
            require_fail(__FILE__, __LINE__, field->string);
    cJSON_Delete(truth);
}

/* A player has none. A watcher has the very tiles that the room has, and only those. */
static void require_tiles(const Show *seen, const Member *member)
{
    View view = member->viewer.view;
    REQUIRE(!view_has_tiles(view) || (seen->view == view && !member_takes_part(member)));
    for (int slot = 0; slot < TILE_SLOTS; slot++) {
        bool is_due = view == VIEW_WALL || (view == VIEW_SHOW && slot == REPLAY_SLOT);
        const Frame *truth = is_due ? member->room->tiles.frames[slot] : NULL;
        const Frame *tile = show_tile(seen, slot);
        REQUIRE(!tile == !truth);
        if (tile && truth)
            require_screen(&tile->canvas, &truth->canvas, 0);
    }
}

void truth_require(const Visit *visit, const Member *member)
{
    require_frame(&visit->frame, member);
    require_tiles(&visit->show, member);
    require_role(visit->you, member);
    require_room(visit->room, member->room);
}
