#include "tests/sim/truth.h"

#include "proto/frame_fields.h"
#include "server/rooms/events.h"
#include "server/rooms/review.h"
#include "server/tables/ahead.h"
#include "tests/support/require.h"

#include <string.h>

/* Played from tick 0 and painted afresh, so it owes nothing to snapshots or feeds. Only a
 * forecast is taken as it is. */
static Frame true_frame(const Member *member)
{
    const Room *room = member->room;
    Playhead head;
    playhead_init(&head, &room->run.timeline);
    while (head.tick < review_tick_shown(member))
        REQUIRE(timeline_advance(&room->run.timeline, &head));
    bool forecast = member->ahead && member->ahead->lead > 0 && !member->review;
    Frame frame = {0};
    room_paint(room, forecast ? &member->ahead->head : &head, &frame, member->view != VIEW_STATE,
               member->view != VIEW_SCREEN);
    frame.info.length = max_int(frame.info.length, frame.info.tick);
    playhead_free(&head);
    if (member_is_reviewing(member)) {
        frame.info.mode = MODE_REVIEW;
        frame.info.lead_in = false;
    }
    return frame;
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

static void require_info(const FrameInfo *seen, const FrameInfo *truth)
{
    for (const FrameField *field = frame_fields; field->name; field++)
        if (frame_field_differs(field, seen, truth))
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
    if (member->view != VIEW_STATE)
        require_screen(&seen->canvas, &truth.canvas, truth.info.seats);
    if (member->view != VIEW_SCREEN) {
        truth.state = as_received(truth.state);
        REQUIRE(cJSON_Compare(seen->state, truth.state, true));
    }
    frame_free(&truth);
}

static void require_role(const cJSON *you, const Member *member)
{
    REQUIRE(strcmp(json_text(you, "role", ""), role_names[member_role(member)]) == 0);
    REQUIRE(json_int(you, "seat", NO_SEAT) == member->seat);
    REQUIRE(json_true(you, "owner") == (member == member->room->owner));
    REQUIRE(json_true(you, "queued") == member->queued);
    REQUIRE(json_true(you, "deputy") == (member == member->room->deputy));
}

/* Every field, but for the status and scores, since a change of those alone is not announced. */
static void require_room(const cJSON *seen, const Room *room)
{
    cJSON *truth = as_received(events_describe_room(room));
    REQUIRE(cJSON_GetArraySize(seen) == cJSON_GetArraySize(truth));
    for (const cJSON *field = truth->child; field; field = field->next)
        if (strcmp(field->string, "status") != 0 && strcmp(field->string, "scores") != 0 &&
            !cJSON_Compare(json_get(seen, field->string), field, true))
            require_fail(__FILE__, __LINE__, field->string);
    cJSON_Delete(truth);
}

void truth_require(const Visit *visit, const Member *member)
{
    require_frame(&visit->frame, member);
    require_role(visit->you, member);
    require_room(visit->room, member->room);
}
