/* Replay files. Each is read as it is, and then with its checksums mended, since anyone can work
 * those out. A file that is accepted must be one that we can keep and write again. */
#include "common/lines.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/round_trip.h"

static void try_file(const Buffer *file)
{
    Replay replay;
    if (!round_trip_read(file, &replay))
        return;
    round_trip_through_file(&replay);
    round_trip_through_packing(&replay.timeline);
    timeline_free(&replay.timeline);
}

/* Lines that aren't JSON objects are left out. */
static Buffer mend_sums(const Buffer *file)
{
    Buffer mended = {0};
    uint64_t running = 0;
    LineReader lines = {.limit = file->size};
    lines_feed(&lines, buffer_text(file), file->size);
    for (Line text; lines_next(&lines, &text) == LINE_READY;) {
        cJSON *line = json_parse(text.text, text.size, MAX_JSON_DEPTH, &(JsonError){0});
        if (!cJSON_IsObject(line)) {
            cJSON_Delete(line);
            continue;
        }
        char sum[REPLAY_SUM_SIZE];
        cJSON_DeleteItemFromObjectCaseSensitive(line, "sum");
        replay_sum(&running, line, sum);
        json_add_text(line, "sum", sum);
        json_finish_line(&mended, line);
    }
    lines_free(&lines);
    return mended;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer file = {0};
    buffer_add(&file, data, size);
    Buffer mended = mend_sums(&file);
    try_file(&file);
    try_file(&mended);
    buffer_free(&file);
    buffer_free(&mended);
    return 0;
}
