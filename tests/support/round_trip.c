#include "tests/support/round_trip.h"

#include "server/history/packing.h"
#include "tests/support/require.h"

#include <string.h>

static void require_same_inputs(const Timeline *a, const Timeline *b)
{
    REQUIRE(a->length == b->length);
    for (int tick = 1; tick <= a->length; tick++)
        for (int seat = 0; seat < a->setup.seats; seat++)
            REQUIRE(input_log_at(&a->log, tick)[seat] == input_log_at(&b->log, tick)[seat]);
}

bool round_trip_read(const Buffer *file, Replay *replay)
{
    FILE *stream = file->size ? fmemopen(file->bytes, file->size, "r") : fopen("/dev/null", "r");
    REQUIRE(stream);
    Problem problem;
    bool good = replay_read(stream, replay, NULL, NULL, &problem);
    fclose(stream);
    REQUIRE(good || strstr(problem.text, "line ") == problem.text);
    return good;
}

void round_trip_through_file(const Replay *replay)
{
    Buffer file = {0};
    ReplayWriter writer;
    replay_writer_begin(&writer, &replay->timeline, &replay->label, &file);
    REQUIRE(replay_writer_add(&writer, MAX_RUN_TICKS, &file) && writer.finished);
    replay_writer_free(&writer);
    Replay again;
    REQUIRE(round_trip_read(&file, &again));
    require_same_inputs(&replay->timeline, &again.timeline);
    REQUIRE(again.label.marks == replay->label.marks);
    REQUIRE(again.label.name_count == replay->label.name_count);
    timeline_free(&again.timeline);
    buffer_free(&file);
}

void round_trip_through_packing(const Timeline *timeline)
{
    Buffer packed = {0};
    packing_add(&packed, &timeline->log, 0, timeline->length);
    Timeline again;
    Playhead head;
    timeline_init(&again, &timeline->setup);
    playhead_init(&head, &again);
    REQUIRE(packing_read(&again.log, again.setup.game, (const uint8_t *)packed.bytes, packed.size));
    REQUIRE(timeline_catch_up(&again, &head, MAX_RUN_TICKS));
    require_same_inputs(timeline, &again);
    playhead_free(&head);
    timeline_free(&again);
    buffer_free(&packed);
}
